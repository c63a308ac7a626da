// Makes sense of what is read back.
import { checkReadBack, type ReadBack } from '@trefoil/runtime-webgpu/internal';
import { indexOutOfRange, noQuantiles } from '../jobs.js';
import { interpolate } from '../quantiles.js';
import type { AnyArray, KeyType } from '../types.js';
import { NO_INDEX } from './recipes.js';

/** A 32-bit element is in the high word. */
const READERS: Record<KeyType, (view: DataView, at: number) => number | bigint> = {
  i32: (view, at) => view.getInt32(at + 4, true),
  u32: (view, at) => view.getUint32(at + 4, true),
  f32: (view, at) => view.getFloat32(at + 4, true),
  f64: (view, at) => view.getFloat64(at, true),
  i64: (view, at) => view.getBigInt64(at, true),
  u64: (view, at) => view.getBigUint64(at, true),
};

export function decodeQuantiles(
  type: KeyType,
  fractions: Float64Array,
  bytes: ReadBack,
): Float64Array<ArrayBuffer> {
  const length = 2 * fractions.length + 1;
  const view = checkReadBack('result', bytes, 8 * (1 + length));
  const count = view.getUint32(0, true);
  if (count === 0) throw noQuantiles();
  return interpolate(
    fractions,
    count,
    Array.from({ length }, (_, i) => READERS[type](view, 8 * (1 + i))),
  );
}

export function checkIndices(badIndex: ReadBack, valueCount: number, indices?: AnyArray): void {
  const place = checkReadBack('badIndex', badIndex, 4).getUint32(0, true);
  if (place !== NO_INDEX) throw indexOutOfRange(place, valueCount, indices?.[place]);
}
