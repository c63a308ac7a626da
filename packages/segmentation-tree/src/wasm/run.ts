import { MAX_COUNT } from '@trefoil/core';
import { getWasmRuntime, WasmRuntime } from '@trefoil/runtime-wasm';
import { PIECE_BYTES, type Workspace, withWorkspace } from '@trefoil/runtime-wasm/internal';
import { type GraphJob, type Job, owned } from '../job.js';
import { type Level, type Rounds, treeOf } from '../tree.js';
import type { SegmentationTree } from '../types.js';
import { storeImage } from './image.js';
import { CACHE_WORDS, EDGE_WORDS, loadModule, type Module } from './kernels.js';

const OWN_MEMORY_FROM_EDGES = 2 ** 23;
/** Of four squares of 255. */
const BYTE_WEIGHT_BITS = 18;

/** Gives the list's length. */
function listGraph({ runtime, kernels }: Module, job: GraphJob, list: number): number {
  const [from, to, weights] = runtime.scratch;
  const { buffer } = runtime.memory;
  let length = 0;
  for (let first = 0; first < job.edgeCount; first += PIECE_BYTES / 8) {
    const end = Math.min(first + PIECE_BYTES / 8, job.edgeCount);
    new Uint32Array(buffer, from, end - first).set(job.from.subarray(first, end));
    new Uint32Array(buffer, to, end - first).set(job.to.subarray(first, end));
    new Float64Array(buffer, weights, end - first).set(job.weights.subarray(first, end));
    length = kernels.listGraph(list, length, first, end - first, from, to, weights);
  }
  return length;
}

function findRounds(module: Module, workspace: Workspace, job: Job): Rounds {
  const { runtime, kernels } = module;
  const { vertexCount } = job;
  const [scratch] = runtime.scratch;
  // Each has the room past its end that the kernels ask for. Most of the list is never touched.
  const parents = workspace.reserve('u32', vertexCount + (job.kind === 'image' ? job.width + 1 : 0));
  const chosen = workspace.reserve('u32', vertexCount + 1);
  const [choices, lightest] = [0, 1].map(() => workspace.reserve('f64', vertexCount + 1).pointer);
  const cache = workspace.reserve('u32', CACHE_WORDS).pointer;
  const image = job.kind === 'image' ? storeImage(module, workspace, job) : 0;
  const list = workspace.reserve('u32', Math.min(EDGE_WORDS * (job.edgeCount + 1), MAX_COUNT)).pointer;

  const levels: Level[] = [];
  let count = vertexCount;
  const merge = (): void => {
    const roots = kernels.merge(count, choices, parents.pointer, chosen.pointer + 4 * (vertexCount - count));
    levels.push({ parents: parents.view.slice(0, count), count: roots });
    count = roots;
  };
  let length = 0;
  if (job.kind === 'graph') {
    length = listGraph(module, job, list);
  } else if (count > 1) {
    kernels.chooseInImage(image, choices, scratch);
    merge();
    length = kernels.listImage(image, parents.pointer, list, cache, scratch);
  }
  while (length > 0) {
    const [neighbourBits, edgeBits] = [count, job.edgeCount].map((limit) => 32 - Math.clz32(limit - 1));
    if (job.type === 'u8' && BYTE_WEIGHT_BITS + neighbourBits + edgeBits <= 63)
      kernels.choosePacked(list, length, count, choices, BigInt(neighbourBits), BigInt(edgeBits));
    else kernels.choose(list, length, count, lightest, choices);
    merge();
    length = kernels.contract(list, length, parents.pointer);
  }
  const edges = chosen.view.slice(0, vertexCount - count);
  return { levels, chosen: () => edges };
}

export function runWasm(module: Module, given: Job): SegmentationTree {
  // First, since the pixels may be a view that an allocation empties.
  const job = owned(given);
  return treeOf(
    job,
    withWorkspace(module.runtime, (workspace) => findRounds(module, workspace, job)),
  );
}

/** WASM memory never shrinks, so a large job gets its own, which is collected afterwards. */
export async function loadWasm({ edgeCount }: Job): Promise<(job: Job) => SegmentationTree> {
  const module = await loadModule(edgeCount > OWN_MEMORY_FROM_EDGES ? new WasmRuntime() : getWasmRuntime());
  return (job) => runWasm(module, job);
}
