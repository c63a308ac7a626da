import { invalidArgument, tagOf } from '@trefoil/core/internal';

/** The array that holds each of NumPy's types. */
export interface DtypeArrays<Memory extends ArrayBufferLike = ArrayBufferLike> {
  bool: Uint8Array<Memory>;
  int8: Int8Array<Memory>;
  uint8: Uint8Array<Memory>;
  int16: Int16Array<Memory>;
  uint16: Uint16Array<Memory>;
  int32: Int32Array<Memory>;
  uint32: Uint32Array<Memory>;
  int64: BigInt64Array<Memory>;
  uint64: BigUint64Array<Memory>;
  float16: Float32Array<Memory>;
  float32: Float32Array<Memory>;
  float64: Float64Array<Memory>;
}
export type Dtype = keyof DtypeArrays;
export type DtypeArray<Memory extends ArrayBufferLike = ArrayBufferLike> =
  DtypeArrays<Memory>[Dtype] | Uint8ClampedArray<Memory>;

interface Layout {
  readonly kind: 'b' | 'i' | 'u' | 'f';
  /** Bytes per element in a file. In memory float16 takes four. */
  readonly itemBytes: number;
  readonly array: new (source: number | ArrayBuffer) => DtypeArray<ArrayBuffer>;
}

export const LAYOUTS = {
  bool: { kind: 'b', itemBytes: 1, array: Uint8Array },
  int8: { kind: 'i', itemBytes: 1, array: Int8Array },
  uint8: { kind: 'u', itemBytes: 1, array: Uint8Array },
  int16: { kind: 'i', itemBytes: 2, array: Int16Array },
  uint16: { kind: 'u', itemBytes: 2, array: Uint16Array },
  int32: { kind: 'i', itemBytes: 4, array: Int32Array },
  uint32: { kind: 'u', itemBytes: 4, array: Uint32Array },
  int64: { kind: 'i', itemBytes: 8, array: BigInt64Array },
  uint64: { kind: 'u', itemBytes: 8, array: BigUint64Array },
  float16: { kind: 'f', itemBytes: 2, array: Float32Array },
  float32: { kind: 'f', itemBytes: 4, array: Float32Array },
  float64: { kind: 'f', itemBytes: 8, array: Float64Array },
} as Readonly<Record<Dtype, Layout>>;

export const DTYPES: readonly Dtype[] = Object.keys(LAYOUTS) as Dtype[];

const DTYPE_OF_TAG: Readonly<Record<string, Dtype | undefined>> = {
  Int8Array: 'int8',
  Uint8Array: 'uint8',
  Uint8ClampedArray: 'uint8',
  Int16Array: 'int16',
  Uint16Array: 'uint16',
  Int32Array: 'int32',
  Uint32Array: 'uint32',
  BigInt64Array: 'int64',
  BigUint64Array: 'uint64',
  Float32Array: 'float32',
  Float64Array: 'float64',
};

export function dtypeOf(data: unknown): Dtype {
  const dtype = DTYPE_OF_TAG[tagOf(data)];
  if (dtype) return dtype;
  const hint = Array.isArray(data) ? '; convert it with Float64Array.from' : '';
  throw invalidArgument('data', data, `a typed array${hint}`);
}
