import type { Image, ThreadOptions } from '@trefoil/core';
import { runNow } from '@trefoil/core/internal';
import { getWasmRuntime, type WasmRuntime } from '@trefoil/runtime-wasm';
import { loadModule } from '@trefoil/runtime-wasm/internal';
import { embedded, type Kernels } from '../generated/wasm.js';
import { graphJob, imageJob } from '../job.js';
import type { Graph, ImageOptions, SegmentationTree } from '../types.js';
import { loadHosts } from './host.js';
import { runWasm } from './run.js';

export { getSharedRuntime, WasmRuntime } from '@trefoil/runtime-wasm';

/** The functions of the package's main entry, synchronous. Their arrays may be views of the runtime's memory. */
export interface WasmSegmentationTree {
  segmentImage(image: Image, options?: ImageOptions & ThreadOptions): SegmentationTree;
  segmentGraph(graph: Graph, options?: ThreadOptions): SegmentationTree;
}

export async function loadSegmentationTree(
  runtime: WasmRuntime = getWasmRuntime(),
): Promise<WasmSegmentationTree> {
  const module = await loadModule<Kernels>(runtime, embedded);
  const hosts = await loadHosts(runtime.shared);
  return {
    segmentImage: (image, options = {}) => runNow(runWasm(module, hosts, imageJob(image, options), options)),
    segmentGraph: (graph, options) =>
      runNow(runWasm(module, hosts, graphJob(graph), { workers: options?.workers })),
  };
}
