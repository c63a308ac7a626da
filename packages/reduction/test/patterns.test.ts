import { generateValues } from '@trefoil/reduction/oracle';
import { sum } from '@trefoil/reduction/reference';
import { expect, test } from 'vitest';

test.each([1, 2, 3, 4, 1024, 1025, 1026])('%i cancelling values sum to their small terms alone', (count) => {
  const values = generateValues('f32', 'cancelling', count, 1);
  const small = values.filter((value) => Math.abs(value) < 2 ** 20);
  expect(count - small.length).toBe(2 * Math.floor((count + 1) / 3));
  expect(sum(values, { exact: true })).toBe(sum(small, { exact: true }));
});
