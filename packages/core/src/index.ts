export { BACKENDS, type Backend, isUnavailable, type Options, type ThreadOptions } from './backend.js';
export {
  ELEMENT_ARRAYS,
  ELEMENT_BYTES,
  ELEMENT_TYPES,
  type ElementArray,
  type ElementArrays,
  type ElementType,
  elementTypeOf,
  type FloatArray,
  type IntegerArray,
  isFloatType,
  type Like,
  MAX_COUNT,
  type NumericArray,
  STORED_ARRAYS,
  type StoredArrays,
  type StoredType,
} from './elements.js';
export { type ErrorCode, type ErrorSubject, messageOf, show, TrefoilError } from './errors.js';
export { F32_ROUNDOFF, F64_ROUNDOFF, gamma } from './gamma.js';
export {
  type Image,
  type ImageLayout,
  layoutOf,
  PIXEL_TYPES,
  type PixelArray,
  type PixelType,
} from './image.js';
export {
  type CsrMatrix,
  csrFromTriplets,
  findEntry,
  type SortedCsrMatrix,
  type TripletOptions,
  type Triplets,
} from './matrix.js';
export { createRand } from './rand.js';
export type {
  PreparedSample,
  Sample,
  SampleContext,
  SampleFile,
  SampleFlag,
  SampleFlags,
  SampleRun,
} from './sample.js';
export {
  ANY_ARRAYS,
  ANY_TYPES,
  type AnyArray,
  type AnyType,
  anyTypeOf,
  type BigIntArray,
  isBigIntArray,
  isBigIntType,
  type SumsOf,
} from './wide.js';
export type { Workload, WorkloadCall } from './workload.js';
