import { sample } from '@trefoil/convolution/sample';
import { getDevice, isSoftware } from '@trefoil/runtime-webgpu';
import { expect, test } from 'vitest';
import { backends, hasWebgpu } from '../../../test-support/backends.js';
import { withoutSubgroups } from '../../../test-support/devices.js';
import { isSoak } from '../../../test-support/effort.js';
import { createInput, exactResult, findFault } from '../dist/sample/input.js';
import { onWebgpu } from '../dist/sample/on-webgpu.js';

// At full size a software adapter takes half a minute.
const isSlow = !isSoak && hasWebgpu && isSoftware((await getDevice()).adapterInfo);
const program = sample.prepare();

test.each(isSlow ? ['reference', 'wasm'] : backends)("%s gives the CUDA sample's pixels", async (backend) => {
  expect(await program.run(backend)).toMatchObject({
    passed: true,
    result: { first: 142681, centre: 131660, last: 135419, sum: 644932636336 },
  });
});

test.skipIf(!hasWebgpu)('the three WebGPU kernels are exact without float32-filterable', async () => {
  const input = createInput(192, 70);
  const variants = await onWebgpu(await withoutSubgroups(), input);
  expect(
    variants.map(({ name, result }) => [name, findFault(result, exactResult(input), input.width)]),
  ).toEqual([
    ['texture', undefined],
    ['workgroup memory', undefined],
    ['tuned', undefined],
  ]);
});

test("one pixel that is off by one, or NaN, fails the check, where CUDA's norm would pass it", () => {
  const exact = exactResult(createInput(8, 8));
  for (const value of [exact[19] + 1, Number.NaN]) {
    expect(findFault(Float32Array.from(exact).fill(value, 19, 20), exact, 8)).toMatch(/^pixel \(3, 2\)/);
  }
});
