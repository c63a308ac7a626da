import { sample } from '@trefoil/conjugate-gradient/sample';
import { expect, test } from 'vitest';
import { backends, hasWebgpu, isThorough } from '../../../test-support/backends.js';
import { createMatrix, errorOf } from '../dist/sample/input.js';

const RESIDUALS = [
  4.449882e1, 3.245218, 2.69022e-1, 2.307639e-2, 1.99314e-3, 1.846192e-4, 1.693379e-5, 1.600115e-6,
];
const program = sample.prepare();

test.each(backends.filter((backend) => backend !== 'webgpu' || isThorough))(
  "%s gives the CUDA sample's eight residuals",
  async (backend) => {
    const { passed, result } = await program.run(backend);
    expect([passed, result.iterations]).toEqual([true, 8]);
    // f64 gives every printed digit. In f32, the order of the sums moves the last.
    const digits = backend === 'webgpu' ? 5 : 5.9;
    expect(result.residuals.map((residual, i) => residual / RESIDUALS[i])).toEqual(
      RESIDUALS.map(() => expect.closeTo(1, digits)),
    );
  },
);

test.skipIf(!hasWebgpu)('webgpu gives the same x by graph replay and step by step', async () => {
  const { passed, result } = await sample.prepare({ n: 3000 }).run('webgpu');
  const [{ name, ms, ...graph }, steps] = result.variants;
  expect([passed, name, steps]).toEqual([
    true,
    'graph replay',
    expect.objectContaining({ name: 'step by step', ...graph }),
  ]);
});

test('the check refuses an x that the CUDA sample would pass', () => {
  const matrix = createMatrix(4);
  expect([...matrix.values.subarray(0, 2)]).toEqual([10.840188, 0.394382924].map(Math.fround));
  for (const x of [
    [0, 0, 0, 0],
    [Number.NaN, 0.09, 0.09, 0.09],
  ]) {
    const { error, allowed } = errorOf(matrix, x, 8);
    expect(error <= allowed).toBe(false);
  }
});
