export { compute, type Machine } from './operations.js';
export { neededOverrides } from './overrides.js';
export type {
  Constant,
  EntryPoint,
  Expression,
  NamedValue,
  Resource,
  ShaderFunction,
  Statement,
  Variable,
} from './program.js';
export { NanBits, type Scalar, scalarOperation } from './scalars.js';
export { isResource, Shader } from './shader.js';
export {
  lineCommentsOf,
  linesOf,
  MissingOverride,
  type Position,
  positionOf,
  type Span,
  WgslError,
} from './source.js';
export {
  type AddressSpace,
  type ArrayType,
  alignOf,
  elementOf,
  isFloat,
  isNumeric,
  leavesOf,
  lengthOf,
  type Member,
  type NumericType,
  nameOf,
  numeric,
  runtimeArrayOf,
  type ScalarKind,
  type StructType,
  scalarCountOf,
  scalarsBefore,
  sizeOf,
  strideOf,
  type TextureType,
  type Type,
} from './types.js';
export { nodesIn, nodesReachedFrom, rootOf } from './walk.js';
