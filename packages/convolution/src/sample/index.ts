// The CUDA sample's own program.
import { BACKENDS, type Backend, type Sample, type SampleContext, type SampleRun } from '@trefoil/core';
import { checkChoice, invalidArgument } from '@trefoil/core/internal';
import { getDevice } from '@trefoil/runtime-webgpu';
import { createInput, exactResult, findFault, HEIGHT, type Input, summarise, WIDTH } from './input.js';
import { onReference, onWasm } from './on-cpu.js';
import { onWebgpu } from './on-webgpu.js';
import type { Variant } from './variant.js';
import { workloads } from './workloads.js';

async function runVariants(backend: Backend, input: Input, context: SampleContext): Promise<Variant[]> {
  if (backend === 'webgpu') return onWebgpu(context.device ?? (await getDevice()), input, context.onProgress);
  return backend === 'wasm' ? onWasm(input) : onReference(input);
}

function report(variants: readonly Variant[], input: Input, exact: Int32Array): SampleRun {
  const judged = variants.map(({ name, parts, result }) => ({
    name,
    ms: parts.reduce((total, { ms }) => total + ms, 0),
    parts,
    fault: findFault(result, exact, input.width),
  }));
  const lines = judged.map(({ name, ms, parts, fault }) => {
    const passes =
      parts.length > 1 ? ` (${parts.map((part) => `${part.name} ${part.ms.toFixed(4)}`).join(', ')})` : '';
    const speed = ms > 0 ? `, ${(exact.length / ms / 1e3).toFixed(1)} Mpix/s` : '';
    return `${name}: ${ms.toFixed(4)} ms${passes}${speed}; ${fault ? `wrong: ${fault}` : 'every pixel exact'}`;
  });
  // The first is the CUDA sample's own way.
  const summary = summarise(variants[0].result, input);
  return {
    passed: judged.every(({ fault }) => fault === undefined),
    ms: judged[0].ms,
    result: { ...summary, variants: judged },
    lines: [
      `first pixel ${summary.first}, centre ${summary.centre}, last ${summary.last}, sum ${summary.sum}`,
      ...lines,
    ],
  };
}

export const sample: Sample = {
  name: 'convolutionTexture',
  summary: 'Filters an image through a texture, beside a workgroup-memory kernel and the tuned one',
  flags: [],
  examples: ['--backend webgpu'],
  workloads,

  prepare(flags = {}) {
    for (const name of Object.keys(flags))
      throw invalidArgument('a flag', name, 'left out: this sample has none');
    let input: Input | undefined;
    let exact: Int32Array | undefined;
    return {
      heading: `${WIDTH} × ${HEIGHT} pixels, 17 taps along rows and columns`,
      async run(backend, context = {}) {
        checkChoice('backend', backend, BACKENDS);
        input ??= createInput();
        exact ??= exactResult(input);
        return report(await runVariants(backend, input, context), input, exact);
      },
    };
  },
};
