// The sample's ten shaders, held to the library's contract on inputs far wilder than the sample's own.
import { judgeNumber } from '@trefoil/oracle';
import { createSumContract, expectationOf, reductionContract } from '@trefoil/reduction/oracle';
import { KERNEL_SOURCES } from '@trefoil/reduction/sample';
import { getDevice } from '@trefoil/runtime-webgpu';
import { describe, expect, test } from 'vitest';
import { hasWebgpu, isThorough } from '../../../test-support/backends.js';
import { expectToPass } from '../../../test-support/contracts.js';
import { withoutSubgroups } from '../../../test-support/devices.js';
import { isSoak } from '../../../test-support/effort.js';
import { onWebgpu } from '../dist/sample/on-webgpu.js';
import { readSettings } from '../dist/sample/settings.js';

// Each workgroup size is another shader to compile. Inputs that fill a workgroup need only the one.
const THREADS = 128;
const maxCount = 3000;
const floats = createSumContract({ maxCount });
const filling = (contract, widen = (values) => values) => ({
  ...contract,
  cases: [],
  generator: contract.generator
    .filter(({ values }) => isSoak || values.length > THREADS)
    .map(({ values }) => ({ values: widen(values) })),
});
const judgeAs =
  (accuracy) =>
  ({ values }, { value }) =>
    judgeNumber('value', expectationOf('sum', [values], accuracy), value);

const contracts = {
  int: filling(reductionContract('sum', 'i32', { maxCount })),
  float: { ...filling(floats), judge: judgeAs({ format: 'f32', flushes: true }) },
  double: { ...filling(floats, (values) => Float64Array.from(values, (x) => x / 3)), judge: judgeAs({}) },
};

async function holdToContract(device, kernel, type) {
  const settings = readSettings({ type, kernel, threads: THREADS, maxblocks: 3, cpufinal: !isSoak });
  const port = ({ values }) =>
    onWebgpu(device, settings)(values, async (summer) => ({ value: (await summer.run(1)).sum }));
  await expectToPass(contracts[type], port, 12);
}

const kernels = [...KERNEL_SOURCES.keys()];
// A kernel's text is the same for every type, so on a software adapter the types take turns.
const typesOf = (kernel) => Object.keys(contracts).filter((_, i) => isThorough || i === kernel % 3);

describe.skipIf(!hasWebgpu)('kernels', () => {
  test.each(kernels.flatMap((kernel) => typesOf(kernel).map((type) => [kernel, type])))(
    'kernel %i sums %s',
    async (kernel, type) => holdToContract(await getDevice(), kernel, type),
  );

  test.each(kernels.slice(4))('kernel %i needs no subgroups', async (kernel) =>
    holdToContract(await withoutSubgroups(), kernel, 'int'),
  );
});

test('there are ten different kernels', () => {
  expect(new Set(KERNEL_SOURCES.map((source) => source.replace(/\/\/.*/g, '').trim())).size).toBe(10);
});
