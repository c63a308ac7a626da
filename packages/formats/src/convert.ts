import { TrefoilError } from '@trefoil/core';
import { checkChoice } from '@trefoil/core/internal';
import { DTYPES, type Dtype, type DtypeArray, type DtypeArrays, dtypeOf, LAYOUTS } from './dtypes.js';
import { isFloat16 } from './float16.js';

function holds(dtype: Dtype): string {
  const { kind, itemBytes } = LAYOUTS[dtype];
  const bits = BigInt(8 * itemBytes);
  if (kind === 'b') return 'holds only 0 and 1';
  if (kind === 'u') return `holds whole numbers from 0 to ${2n ** bits - 1n}`;
  if (kind === 'i') return `holds whole numbers from ${-(2n ** (bits - 1n))} to ${2n ** (bits - 1n) - 1n}`;
  return 'cannot hold it exactly';
}

function lossy(data: DtypeArray, index: number, dtype: Dtype): TrefoilError {
  const wider = dtypeOf(data);
  return new TrefoilError(
    'lossy-conversion',
    `the element at index ${index} is ${data[index]}, but ${dtype} ${holds(dtype)}; keep the data as ${wider}`,
  );
}

/** Stores each value and reads it back. Returns the first index that changed, or -1. */
function fillNumbers(target: DtypeArray, data: DtypeArray): number {
  for (let i = 0; i < data.length; i++) {
    const value = data[i];
    const number = Number(value);
    target[i] = number;
    if (target[i] !== number && !Object.is(target[i], number)) return i;
    if (typeof value === 'bigint' && !Number.isSafeInteger(number) && BigInt(number) !== value) return i;
  }
  return -1;
}

/** As `fillNumbers`, for a target of 64-bit integers. */
function fillBigInts(target: DtypeArray, data: DtypeArray): number {
  for (let i = 0; i < data.length; i++) {
    const value = data[i];
    if (typeof value === 'number' && !Number.isInteger(value)) return i;
    const integer = BigInt(value);
    target[i] = integer;
    if (target[i] !== integer) return i;
  }
  return -1;
}

/**
 * The same values in `dtype`'s array, or `data` itself if it has that dtype already.
 * Nothing is rounded, wrapped or clamped; only the sign of zero is dropped, by the integer types.
 */
export function convertElements<Target extends Dtype, Memory extends ArrayBufferLike = ArrayBufferLike>(
  data: DtypeArray<Memory>,
  dtype: Target,
): DtypeArrays<Memory | ArrayBuffer>[Target] {
  checkChoice('dtype', dtype, DTYPES);
  const { array } = LAYOUTS[dtype];
  if (dtypeOf(data) === dtype && data instanceof array) return data as DtypeArrays<Memory>[Target];

  const target = new array(data.length);
  const changed = (dtype === 'int64' || dtype === 'uint64' ? fillBigInts : fillNumbers)(target, data);

  // These two are narrower than the arrays that hold them.
  if (dtype === 'bool' || dtype === 'float16') {
    const fits = dtype === 'bool' ? (value: number): boolean => value <= 1 : isFloat16;
    const end = changed < 0 ? data.length : changed;
    for (let i = 0; i < end; i++) if (!fits(target[i] as number)) throw lossy(data, i, dtype);
  }
  if (changed >= 0) throw lossy(data, changed, dtype);
  return target as DtypeArrays<ArrayBuffer>[Target];
}
