import type { Image } from '@trefoil/core';
import { getWasmRuntime, type WasmRuntime } from '@trefoil/runtime-wasm';
import { graphJob, imageJob } from '../job.js';
import type { Graph, ImageOptions, SegmentationTree } from '../types.js';
import { loadModule } from './kernels.js';
import { runWasm } from './run.js';

export { WasmRuntime } from '@trefoil/runtime-wasm';

/** The functions of the package's main entry, synchronous. Their arrays may be views of the runtime's memory. */
export interface WasmSegmentationTree {
  segmentImage(image: Image, options?: ImageOptions): SegmentationTree;
  segmentGraph(graph: Graph): SegmentationTree;
}

export async function loadSegmentationTree(
  runtime: WasmRuntime = getWasmRuntime(),
): Promise<WasmSegmentationTree> {
  const module = await loadModule(runtime);
  return {
    segmentImage: (image, options = {}) => runWasm(module, imageJob(image, options)),
    segmentGraph: (graph) => runWasm(module, graphJob(graph)),
  };
}
