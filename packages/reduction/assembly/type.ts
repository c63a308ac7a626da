/** In the order of ANY_TYPES. */
export enum Type {
  I32,
  U32,
  F32,
  F64,
  I64,
  U64,
}
