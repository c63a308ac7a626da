export { convertElements } from './convert.js';
export { DTYPES, type Dtype, type DtypeArray, type DtypeArrays } from './dtypes.js';
export type { ByteOrder } from './npy/descr.js';
export { isNpy, type NpyVersion } from './npy/header.js';
export { type NpyArray, readNpy } from './npy/read.js';
export { type WriteNpyOptions, writeNpy } from './npy/write.js';
export { readTable } from './table/read.js';
export type { ColumnOptions, DecimalMark, Table, TableOptions } from './table/types.js';
