import { runInNewContext } from 'node:vm';
import { createRand, elementTypeOf, gamma, TrefoilError } from '@trefoil/core';
import { copyRange, runOnBackend } from '@trefoil/core/internal';
import { describe, expect, test } from 'vitest';

test.each([
  [0, [1804289383, 846930886, 1681692777, 1714636915, 1957747793]],
  [1, [1804289383, 846930886, 1681692777, 1714636915, 1957747793]],
  [200, [331330603, 197953680, 10832164, 2138423562, 597828153]],
  [2009, [1000717115, 1824263957, 1070373502, 160509365, 945947045]],
])("rand() with seed %i gives glibc's draws", (seed, draws) => {
  expect(draws.map(createRand(seed))).toEqual(draws);
});

test('gamma is never below (1 + u)^depth − 1, and barely above it', () => {
  expect(gamma(0, 0.5)).toBe(0);
  expect(gamma(3, 0.5)).toBeGreaterThanOrEqual(2.375);
  expect(gamma(3, 0.5)).toBeCloseTo(2.375, 10);
  expect(gamma(1, 2 ** -53)).toBeGreaterThanOrEqual(2 ** -53);
});

test('an array from another realm has its type', () => {
  expect(elementTypeOf(runInNewContext('new Int16Array(1)'))).toBe('i32');
});

test('a detached input is an error, not zeros', () => {
  const source = new Float32Array(4);
  structuredClone(source, { transfer: [source.buffer] });
  expect(() => copyRange(new Float32Array(4), source, 0)).toThrow(/detached/);
});

describe('choosing a backend', () => {
  const works = (name) => async () => () => name;
  const missing = () => Promise.reject(new TrefoilError('backend-unavailable', 'none here'));
  const fails = async () => () => Promise.reject(new TrefoilError('device-lost', 'gone'));
  const run = (options, webgpu) =>
    runOnBackend(options, ['webgpu', 'wasm'], { reference: works('reference'), wasm: works('wasm'), webgpu });

  test('auto passes over a missing backend', async () => {
    expect(await run({}, missing)).toBe('wasm');
  });

  test('auto does not hide a failure', () => expect(run({}, fails)).rejects.toThrow('gone'));

  test('a named backend never hands its work on', () =>
    expect(run({ backend: 'webgpu' }, missing)).rejects.toThrow('none here'));
});
