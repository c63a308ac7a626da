// The jobs that a port can do. The command, the playground and the corpus read this list, and a contract loads only when it is asked for.

import { show } from '@trefoil/core';
import { refusal } from '@trefoil/core/internal';
import type { AsyncContract } from '@trefoil/oracle';

export type AnyContract = AsyncContract<object, object>;

/** As the flags give them, and as case.json keeps them. */
export interface JobOptions {
  type?: string;
  accuracy?: string;
  specialValues?: boolean;
  stable?: boolean;
  border?: string;
  iterates?: boolean;
  tieRule?: string;
}

export interface Job {
  /** The flags that ask more of a port. */
  takes: readonly (keyof JobOptions)[];
  load(options: JobOptions): Promise<AnyContract>;
}

function job<Module>(
  load: () => Promise<Module>,
  choose: (module: Module) => (options: never) => object,
  ...takes: Job['takes']
): Job {
  return { takes, load: async (options) => choose(await load())(options as never) as AnyContract };
}

const atomics = (): Promise<typeof import('@trefoil/aggregated-atomics/oracle')> =>
  import('@trefoil/aggregated-atomics/oracle');
const tensors = (): Promise<typeof import('@trefoil/tensor-contracts')> =>
  import('@trefoil/tensor-contracts');

function withDepth(options: JobOptions): never {
  const { accuracy = 'any' } = options;
  if (/^(any|pairwise|exact|\d+)$/.test(accuracy))
    return {
      ...options,
      depth: accuracy === 'any' ? undefined : /\d/.test(accuracy) ? Number(accuracy) : accuracy,
    } as never;
  throw refusal(
    `--accuracy is ${show(accuracy)}, but for sum must be any, pairwise, exact or a number of additions`,
  );
}

function withPasses(options: JobOptions): never {
  const { accuracy = 'any' } = options;
  if (accuracy === 'any' || accuracy === 'two-pass')
    return { ...options, twoPass: accuracy === 'two-pass' } as never;
  throw refusal(`--accuracy is ${show(accuracy)}, but for convolve must be any or two-pass`);
}

// biome-ignore format: a job is a line
export const JOBS: Readonly<Record<string, Job>> = {
  sum: job(() => import('@trefoil/reduction/oracle'), (own) => (options) => own.createSumContract(withDepth(options)), 'type', 'accuracy', 'specialValues'),
  filter: job(atomics, (own) => own.createThresholdContract, 'type', 'stable', 'specialValues'),
  bucketize: job(atomics, (own) => own.createBucketizePortContract, 'stable'),
  'bucket-max': job(atomics, (own) => own.createBucketMaxPortContract, 'type', 'specialValues'),
  convolve: job(() => import('@trefoil/convolution/oracle'), (own) => (options) => own.createConvolveContract(withPasses(options)), 'border', 'accuracy', 'specialValues'),
  cg: job(() => import('@trefoil/conjugate-gradient/oracle'), (own) => own.createCgContract, 'iterates'),
  segment: job(() => import('@trefoil/segmentation-tree/oracle'), (own) => own.createSegmentContract, 'tieRule'),
  scan: job(tensors, (own) => own.createScanContract),
  sort: job(tensors, (own) => own.createSortContract),
  histogram: job(tensors, (own) => own.createHistogramContract),
  'row-sum': job(tensors, (own) => own.createRowSumContract, 'type'),
  argmax: job(tensors, (own) => own.createArgmaxContract, 'type'),
  softmax: job(tensors, (own) => own.createSoftmaxContract, 'type'),
  'rms-norm': job(tensors, (own) => own.createRmsNormContract, 'type'),
  'layer-norm': job(tensors, (own) => own.createLayerNormContract, 'type'),
  matmul: job(tensors, (own) => own.createMatmulContract, 'type'),
  transpose: job(tensors, (own) => own.createTransposeContract, 'type'),
};

export const JOB_NAMES: readonly string[] = Object.keys(JOBS);
