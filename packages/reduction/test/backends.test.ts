import { isFloatType } from '@trefoil/core';
import { judgeNumber } from '@trefoil/oracle';
import { expectationOf, reductionContract } from '@trefoil/reduction/oracle';
import { getDevice } from '@trefoil/runtime-webgpu';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { backends, hasWebgpu } from '../../../test-support/backends.js';
import { expectToPass } from '../../../test-support/contracts.js';
import { lowerLimits } from '../../../test-support/devices.js';
import { isSoak, runs } from '../../../test-support/effort.js';
import { call, portOf, variants } from './variants.js';

/** Named cases longer than this are in large.test.ts for f32, and in the soak for every type. */
const maxCount = isSoak ? undefined : 20_001;

describe.each(backends)('%s meets the contract', (backend) => {
  // WebGPU promises more than the contract asks: the true result, rounded once.
  const accuracy = { roundsOnce: backend === 'webgpu' };
  test.each(variants)('$name', ({ operation, type, options }) =>
    expectToPass(
      reductionContract(operation, type, { ...options, ...accuracy, maxCount }),
      portOf(operation, { ...options, backend }),
      20,
    ),
  );
});

describe('the backends agree with each other', () => {
  test.each(variants)('$name', ({ operation, type, options }) => {
    const isRounded = operation === 'variance' || (isFloatType(type) && /sum|mean|dot/.test(operation));
    const { generator } = reductionContract(operation, type, { ...options, maxCount: 20_000 });
    const property = fc.asyncProperty(generator, async (input) => {
      const [first, ...rest] = await Promise.all(
        backends.map((backend) => call(operation, input, { ...options, backend })),
      );
      if (!isRounded || options.exact) {
        expect(rest).toEqual(rest.map(() => first));
        return;
      }
      // Two results that are each within a bound of the truth are within twice that of each other.
      const right = expectationOf(operation, Object.values(input), options);
      for (const result of rest) {
        if (right.kind === 'identical') expect(result + 0).toBe(first + 0);
        else if (Number.isFinite(result - first))
          expect(right.allowed.times(2).compare(Math.abs(result - first))).not.toBe(-1);
        else expect([first, result].flatMap((value) => judgeNumber('value', right, value))).toEqual([]);
      }
    });
    return fc.assert(property, { numRuns: runs(10) });
  });
});

// Last, and on the same device, whose shaders are compiled by now.
describe.skipIf(!hasWebgpu)('webgpu meets the contract beyond the binding and dispatch limits', () => {
  beforeAll(async () => {
    lowerLimits(await getDevice(), {
      maxStorageBufferBindingSize: 2 ** 13,
      maxComputeWorkgroupsPerDimension: 3,
    });
  });
  test.each(variants.filter(({ options }) => !options.exact))('$name', ({ operation, type, options }) =>
    expectToPass(
      reductionContract(operation, type, { ...options, roundsOnce: true, maxCount: 12_000 }),
      portOf(operation, { ...options, backend: 'webgpu' }),
      8,
    ),
  );
});
