import type { Image, Options } from '@trefoil/core';
import { type BackendLoaders, checkOptionNames, runWhereItFits } from '@trefoil/core/internal';
import { fastestFirst } from './auto.js';
import { graphJob, imageJob, type Job, owned } from './job.js';
import { runReference } from './reference/rounds.js';
import type { Graph, ImageOptions, SegmentationTree } from './types.js';

export { type Backend, type Image, type Options, TrefoilError } from '@trefoil/core';
export { stepOf } from './job.js';
export * from './types.js';

async function segment(job: Job, options: Options): Promise<SegmentationTree> {
  const loaders: BackendLoaders<Job, SegmentationTree> = {
    reference: async () => (own) => runReference(owned(own)),
    wasm: async () => (await import('./wasm/run.js')).loadWasm(job),
    webgpu: async () => (await import('./webgpu/run.js')).loadWebgpu(options),
  };
  return (await runWhereItFits(options, fastestFirst(job, options), loaders, job)).result;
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
  return segment(graphJob(graph), options);
}
