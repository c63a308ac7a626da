import type { Image, Options } from '@trefoil/core';
import {
  type BackendLoaders,
  checkOptionNames,
  inHostMemory,
  once,
  runOnBackend,
} from '@trefoil/core/internal';
import { estimateOf } from './costs.js';
import { graphJob, imageJob, type Job, owned } from './job.js';
import { runReference } from './reference/rounds.js';
import type { Graph, ImageOptions, SegmentationTree } from './types.js';

export { type Backend, type Image, type Options, TrefoilError } from '@trefoil/core';
export { stepOf } from './job.js';
export * from './types.js';

const importWasm = once(() => import('./wasm/run.js'));
const importWebgpu = once(() => import('./webgpu/run.js'));

async function segment(job: Job, options: Options): Promise<SegmentationTree> {
  const loaders: BackendLoaders<Job, SegmentationTree> = {
    reference: async () => (own) => runReference(owned(own)),
    wasm: async () => (await importWasm()).loadWasm(job, options),
    webgpu: async () => (await importWebgpu()).loadWebgpu(options),
  };
  return runOnBackend(options, estimateOf(job, options.workers), loaders, job);
}

/** Pixels are vertices, in rows from the top. An edge weighs the Euclidean distance of its pixels, over all channels. */
export async function segmentImage(
  image: Image,
  options: Options & ImageOptions = {},
): Promise<SegmentationTree> {
  return segment(imageJob(image, options), options);
}

export async function segmentGraph(graph: Graph, options: Options = {}): Promise<SegmentationTree> {
  checkOptionNames(options, []);
  return inHostMemory(() => segment(graphJob(graph), options));
}
