import { expect, test } from 'vitest';
import { convertElements, type Dtype, type DtypeArray } from '../dist/index.js';
import { failure } from './errors.js';

const f64 = (...values: number[]): Float64Array => Float64Array.from(values);

test.each<[Dtype, DtypeArray, DtypeArray]>([
  ['int32', BigInt64Array.of(-(2n ** 31n), 2n ** 31n - 1n), Int32Array.of(-(2 ** 31), 2 ** 31 - 1)],
  ['float64', BigInt64Array.of(-(2n ** 63n), 2n ** 53n + 2n), f64(-(2 ** 63), 2 ** 53 + 2)],
  ['uint64', f64(-0, 2 ** 63), BigUint64Array.of(0n, 2n ** 63n)],
  [
    'float32',
    f64(Number.NaN, -Infinity, -0, 2 ** -149),
    Float32Array.of(Number.NaN, -Infinity, -0, 2 ** -149),
  ],
  ['float16', f64(65504, 2 ** -24, Number.NaN), Float32Array.of(65504, 2 ** -24, Number.NaN)],
  ['uint8', Uint8ClampedArray.of(0, 255), Uint8Array.of(0, 255)],
  ['bool', f64(0, 1), Uint8Array.of(0, 1)],
])('%s takes the values it can hold', (dtype, data, expected) => {
  expect(convertElements(data, dtype)).toEqual(expected);
});

test.each<[Dtype, DtypeArray]>([
  ['float64', BigInt64Array.of(1n, 2n ** 53n + 1n)],
  ['float32', Int32Array.of(1, 2 ** 24 + 1)],
  ['float32', f64(1, 0.1)],
  ['float32', f64(1, 1e300)],
  ['float32', f64(1, 1e-300)],
  ['float16', f64(1, 2049, 0.1)],
  ['float16', Float32Array.of(1, 65536)],
  ['float16', Float32Array.of(1, 2 ** -25)],
  ['int32', f64(1, Number.NaN)],
  ['int32', Uint32Array.of(1, 2 ** 31)],
  ['uint8', Int8Array.of(1, -1)],
  ['int64', f64(1, 2 ** 63)],
  ['int64', f64(1, Infinity)],
  ['uint64', BigInt64Array.of(1n, -1n)],
  ['bool', Uint8Array.of(1, 2)],
])('%s refuses the second of %s', (dtype, data) => {
  expect(failure(() => convertElements(data, dtype))).toContain(
    `lossy-conversion: the element at index 1 is ${data[1]}, but ${dtype}`,
  );
});
