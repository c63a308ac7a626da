import { type AnyType, isBigIntType, isFloatType } from '@trefoil/core';
import { bytesOf } from '@trefoil/core/internal';
import { dataViewOf } from '@trefoil/runtime-webgpu/internal';
import { isExtremum, type Result, type Task } from '../job.js';

/** What a plan writes, little-endian. */
export type ResultType = AnyType | 'i128' | 'i192';

export const RESULT_BYTES: Readonly<Record<ResultType, number>> = {
  i32: 4,
  u32: 4,
  f32: 4,
  f64: 8,
  i64: 8,
  u64: 8,
  i128: 16,
  i192: 24,
};

/** The types that a task's result can have, the default first. */
export function resultTypesOf({ operation, type }: Task): ResultType[] {
  if (isExtremum(operation)) return [operation.startsWith('arg') ? 'u32' : type];
  if (isBigIntType(type) && operation === 'sum') return ['i128'];
  if (isBigIntType(type) && operation === 'dot') return ['i192'];
  if (!isFloatType(type) && operation === 'sum') return [type === 'i32' ? 'i64' : 'u64'];
  if (!isFloatType(type) && operation === 'dot') return ['i128'];
  return bytesOf(type) === 8 ? ['f64', 'f32'] : ['f32', 'f64'];
}

/** For a one-call function. The upload takes far longer than any kernel, so accuracy costs nothing. */
export function mostAccurateResultOf(task: Task): ResultType {
  const resultTypes = resultTypesOf(task);
  return resultTypes.includes('f64') ? 'f64' : resultTypes[0];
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
    case 'i192':
      return (
        (view.getBigInt64(16, true) << 128n) +
        (view.getBigUint64(8, true) << 64n) +
        view.getBigUint64(0, true)
      );
  }
}

/** An exact sum from the limbs of shaders/exact-layout.wgsl, in units of the least f64; or else what is not finite. */
export function decodeTotals(type: AnyType, bytes: ArrayBuffer): Result {
  const limbs = new BigInt64Array(bytes);
  const [plus, minus, nans] = limbs.subarray(-4);
  if (nans || (plus && minus)) return Number.NaN;
  if (plus || minus) return plus ? Number.POSITIVE_INFINITY : Number.NEGATIVE_INFINITY;
  const total = limbs.subarray(0, -4).reduceRight((higher, limb) => (higher << 8n) + limb, 0n);
  return type === 'f32' ? total << (1074n - 149n) : total;
}
