import { argmax, max, mean, sum } from '@trefoil/reduction';
import { describe, expect, test } from 'vitest';
import { backends } from '../../../test-support/backends.js';

// On WebGPU each of these is over 64 MiB, and so is streamed in several chunks.
describe.each(backends)('%s', (backend) => {
  test('sums 20,000,000 ones, where one f32 accumulator would stick', async () => {
    expect(await sum(new Float32Array(20_000_000).fill(1), { backend })).toBe(20_000_000);
  });

  test('divides by a count that f32 cannot hold', async () => {
    const values = new Float32Array(2 ** 24 + 1);
    values[0] = 2 ** 24 - 1;
    expect(await mean(values, { backend })).toBe(16_777_215 / 16_777_217);
  });

  test('finds the element after 65,535 workgroups of 256, and one in a later chunk', async () => {
    const values = new Float32Array(2 ** 24 + 5);
    values[65_535 * 256] = 5;
    expect(await max(values.subarray(0, 65_535 * 256 + 1), { backend })).toBe(5);
    values.fill(6, 2 ** 24 + 3);
    expect(await argmax(values, { backend })).toBe(2 ** 24 + 3);
  });

  test('sums integers past 2^53', async () => {
    const count = 2 ** 21 + 3;
    expect(await sum(new Uint32Array(count).fill(2 ** 32 - 1), { backend })).toBe(
      BigInt(count) * 0xffffffffn,
    );
  });
});
