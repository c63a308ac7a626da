// The CUDA sample's own program.
import { BACKENDS, type Backend, type Sample, type SampleContext, type SampleRun } from '@trefoil/core';
import { checkChoice, checkInteger } from '@trefoil/core/internal';
import { getDevice } from '@trefoil/runtime-webgpu';
import { createCheck, type Summary, summarise } from './check.js';
import { BUCKETS, createInput, DEFAULT_COUNT, type Input } from './input.js';
import { onReference, onWasm } from './on-cpu.js';
import { onWebgpu } from './on-webgpu.js';
import { PARTS, type Variant } from './variant.js';
import { workloads } from './workloads.js';

/** The sample's own kernels take their input in one binding, which on any device holds this many. */
const MAX_SAMPLE_COUNT = 2 ** 25;

interface Judged {
  name: string;
  ms: number;
  parts: { name: string; ms: number; fault: string | undefined }[];
}

async function* variantsOn(backend: Backend, input: Input, context: SampleContext): AsyncGenerator<Variant> {
  if (backend === 'webgpu') yield* onWebgpu(context.device ?? (await getDevice()), input, context.onProgress);
  else yield backend === 'wasm' ? onWasm(input) : onReference(input);
}

function report(summary: Summary, variants: readonly Judged[]): SampleRun {
  const faultsOf = ({ parts }: Judged): string[] => parts.flatMap(({ fault }) => fault ?? []);
  const describe = (variant: Judged): string => {
    const times = variant.parts.map(({ name, ms }) => `${name} ${ms.toFixed(4)} ms`).join(', ');
    const faults = faultsOf(variant);
    return `${variant.name}: ${times}; ${faults.length > 0 ? `wrong: ${faults.join('; ')}` : 'contents right'}`;
  };
  return {
    passed: variants.flatMap(faultsOf).length === 0,
    ms: variants[0].ms,
    result: { ...summary, variants },
    lines: [
      `kept ${summary.count}, which sum to ${summary.keptSum}`,
      `bucket counts ${summary.bucketCounts.join(', ')}`,
      `bucket maxima ${summary.maxima.join(', ')}`,
      ...variants.map(describe),
    ],
  };
}

export const sample: Sample = {
  name: 'warpAggregatedAtomicsCG',
  summary:
    'Filters and buckets with one atomic for a subgroup, beside one for each element and the tuned kernels',
  flags: [{ name: 'n', kind: 'integer', description: `how many elements (default: ${DEFAULT_COUNT})` }],
  examples: ['--backend webgpu', '--n=1e6'],
  workloads,

  prepare(flags = {}) {
    for (const name of Object.keys(flags)) checkChoice('a flag', name, ['n']);
    const count = checkInteger('--n', flags.n ?? DEFAULT_COUNT, 1, MAX_SAMPLE_COUNT);
    let input: Input | undefined;
    let check: ReturnType<typeof createCheck> | undefined;
    return {
      heading: `${count} elements, ${BUCKETS} buckets`,
      async run(backend, context = {}) {
        checkChoice('backend', backend, BACKENDS);
        input ??= createInput(count);
        check ??= createCheck(input);
        const judged: Judged[] = [];
        let summary: Summary | undefined;
        for await (const variant of variantsOn(backend, input, context)) {
          summary ??= summarise(variant);
          const faults = check(variant);
          const parts = PARTS.map((name) => ({ name, ms: variant[name].ms, fault: faults[name] }));
          judged.push({ name: variant.name, ms: parts.reduce((total, { ms }) => total + ms, 0), parts });
        }
        return report(summary as Summary, judged);
      },
    };
  },
};
