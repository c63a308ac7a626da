import { type ElementType, isFloatType } from '@trefoil/core';
import { dataViewOf } from '@trefoil/runtime-webgpu/internal';
import { isExtremum, type Result, type Task } from '../job.js';

/** What a plan writes, little-endian. */
export type ResultType = ElementType | 'i64' | 'u64' | 'i128';

export const RESULT_BYTES: Readonly<Record<ResultType, number>> = {
  i32: 4,
  u32: 4,
  f32: 4,
  f64: 8,
  i64: 8,
  u64: 8,
  i128: 16,
};

/** The index that `argmin` and `argmax` write when every element was skipped. */
export const NO_INDEX = 0xffffffff;

/** The types that a task's result can have, the default first. */
export function resultTypesOf({ operation, type }: Task): ResultType[] {
  if (isExtremum(operation)) return [operation.startsWith('arg') ? 'u32' : type];
  if (!isFloatType(type) && operation === 'sum') return [type === 'i32' ? 'i64' : 'u64'];
  if (!isFloatType(type) && operation === 'dot') return ['i128'];
  return type === 'f64' ? ['f64', 'f32'] : ['f32', 'f64'];
}

export function decodeResult(resultType: ResultType, bytes: ArrayBuffer | ArrayBufferView): Result {
  const view = dataViewOf(bytes);
  switch (resultType) {
    case 'i32':
      return view.getInt32(0, true);
    case 'u32':
      return view.getUint32(0, true);
    case 'f32':
      return view.getFloat32(0, true);
    case 'f64':
      return view.getFloat64(0, true);
    case 'i64':
      return view.getBigInt64(0, true);
    case 'u64':
      return view.getBigUint64(0, true);
    case 'i128':
      return (view.getBigInt64(8, true) << 64n) + view.getBigUint64(0, true);
  }
}

/** An exact sum from the limbs of shaders/exact-layout.wgsl, in units of the least f64; or else what is not finite. */
export function decodeTotals(type: ElementType, bytes: ArrayBuffer): Result {
  const limbs = new BigInt64Array(bytes);
  const [plus, minus, nans] = limbs.subarray(-4);
  if (nans || (plus && minus)) return Number.NaN;
  if (plus || minus) return plus ? Number.POSITIVE_INFINITY : Number.NEGATIVE_INFINITY;
  const total = limbs.subarray(0, -4).reduceRight((higher, limb) => (higher << 8n) + limb, 0n);
  return type === 'f32' ? total << (1074n - 149n) : total;
}
