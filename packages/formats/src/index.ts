export { type Advice, setAdvice } from './advice.js';
export type { ByteSource } from './chunks.js';
export { convertElements } from './convert.js';
export { DTYPES, type Dtype, type DtypeArray, type DtypeArrays } from './dtypes.js';
export { isGzip } from './gzip.js';
export {
  type FileFormat,
  IDENTIFYING_BYTES,
  type Identity,
  identifyFile,
  refuseOtherFormat,
} from './identify.js';
export { DEFAULT_MAX_EMPTY_ROWS, DEFAULT_MAX_ENTRIES } from './matrix-limits.js';
export { isMatrixMarket } from './matrix-market/header.js';
export {
  readMatrixMarket,
  readMatrixMarketVector,
} from './matrix-market/read.js';
export type {
  MatrixMarketBanner,
  MatrixMarketMatrix,
  MatrixMarketSource,
  ReadMatrixMarketOptions,
  ReadMatrixMarketVectorOptions,
} from './matrix-market/types.js';
export { writeMatrixMarketVector } from './matrix-market/write.js';
export { isNetpbm, type NetpbmFormat } from './netpbm/header.js';
export { type NetpbmImage, type ReadNetpbmOptions, readNetpbm } from './netpbm/read.js';
export { type WriteNetpbmOptions, writeNetpbm } from './netpbm/write.js';
export type { ByteOrder } from './npy/descr.js';
export { isNpy, MAX_NPY_HEADER_BYTES, type NpyVersion } from './npy/header.js';
export { csrFromNpy } from './npy/matrix.js';
export { type NpyArray, type NpyHeader, readNpy, readNpyHeader } from './npy/read.js';
export { type ReadNpyChunksOptions, readNpyChunks } from './npy/stream.js';
export { type BlockAccess, transposeNpy } from './npy/transpose.js';
export { type WriteNpyOptions, writeNpy, writeNpyHeader } from './npy/write.js';
export { DEFAULT_MAX_BYTES, type Npz, type NpzArray, type OpenNpzOptions, openNpz } from './npz/archive.js';
export { isSparseNpz, readSparseNpz } from './npz/sparse.js';
export { checkPixelLimit, DEFAULT_MAX_PIXELS } from './pixel-limit.js';
export { readTable } from './table/read.js';
export { type ReadColumnChunksOptions, readColumnChunks, readExactColumnChunks } from './table/stream.js';
export { checkTableLimit } from './table/text.js';
export type {
  ColumnOptions,
  DecimalMark,
  ExactColumn,
  ExactColumnOptions,
  Table,
  TableOptions,
} from './table/types.js';
export { writeTable } from './write-table.js';
