// The CUDA sample's own program.
import { BACKENDS, type CsrMatrix, type Sample, type SampleRun } from '@trefoil/core';
import { checkChoice, checkInteger } from '@trefoil/core/internal';
import { getDevice } from '@trefoil/runtime-webgpu';
import { createMatrix, DEFAULT_SIZE, errorOf, TOLERANCE } from './input.js';
import { onCpu } from './on-cpu.js';
import { onWebgpu } from './on-webgpu.js';
import type { Variant } from './variant.js';
import { workloads } from './workloads.js';

/** The matrix's values then fit one binding on any device. */
const MAX_SIZE = 2 ** 23;

/** As C's %e. */
function scientific(value: number): string {
  return value.toExponential(6).replace(/(?<=e[+-])\d$/, '0$&');
}

function report(matrix: CsrMatrix, variants: readonly Variant[]): SampleRun {
  const judged = variants.map(({ name, ms, x, iterations, residuals }) => {
    const { error, allowed } = errorOf(matrix, x, iterations);
    return {
      name,
      ms,
      iterations,
      error,
      allowed,
      passed: error <= allowed && residuals[residuals.length - 1] <= TOLERANCE,
    };
  });
  const { residuals } = variants[variants.length - 1];
  const { ms, iterations, error } = judged[0];
  const describe = (own: (typeof judged)[number]): string =>
    `${own.name}: ${own.ms.toFixed(4)} ms for ${own.iterations} iterations; error amount ${own.error.toExponential(2)}, of at most ${own.allowed.toExponential(2)}${own.passed ? '' : '; wrong'}`;
  return {
    passed: judged.every((own) => own.passed),
    ms,
    result: { iterations, residuals, error, variants: judged },
    lines: [
      ...residuals.map(
        (residual, i) => `iteration = ${String(i + 1).padStart(3)}, residual = ${scientific(residual)}`,
      ),
      ...judged.map(describe),
    ],
  };
}

export const sample: Sample = {
  name: 'conjugateGradientCudaGraphs',
  summary: 'Solves a tridiagonal system by conjugate gradients, as a replayed graph and step by step',
  flags: [{ name: 'n', kind: 'integer', description: `how many unknowns (default: ${DEFAULT_SIZE})` }],
  examples: ['--backend webgpu', '--n=1e4'],
  workloads,

  prepare(flags = {}) {
    for (const name of Object.keys(flags)) checkChoice('a flag', name, ['n']);
    const size = checkInteger('n', flags.n ?? DEFAULT_SIZE, 1, MAX_SIZE);
    let matrix: CsrMatrix | undefined;
    return {
      heading: `${size} unknowns, to a residual of ${TOLERANCE}`,
      async run(backend, context = {}) {
        checkChoice('backend', backend, BACKENDS);
        matrix ??= createMatrix(size);
        const running =
          backend === 'webgpu'
            ? onWebgpu(context.device ?? (await getDevice()), matrix)
            : onCpu(backend, matrix);
        return report(matrix, await running);
      },
    };
  },
};
