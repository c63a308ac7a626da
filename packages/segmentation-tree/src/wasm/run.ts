import type { ThreadOptions } from '@trefoil/core';
import { type Pausable, stretches } from '@trefoil/core/internal';
import { getSharedRuntime, WasmRuntime } from '@trefoil/runtime-wasm';
import { copyOut, loadModule, type Module, withWorkspace } from '@trefoil/runtime-wasm/internal';
import { threadedMs } from '../costs.js';
import { embedded, type Kernels } from '../generated/wasm.js';
import type { HostFor } from '../host.js';
import { type Job, owned } from '../job.js';
import type { Level, Rounds } from '../levels.js';
import { treeOf } from '../tree.js';
import type { SegmentationTree } from '../types.js';
import {
  type Call,
  type Chunk,
  contract,
  listGraph,
  listImage,
  pixelWavesOf,
  reserveRooms,
} from './edge-list.js';
import { loadHosts } from './host.js';
import { storeImage } from './image.js';

const OWN_MEMORY_FROM_EDGES = 2 ** 23;
/** Of four squares of 255. */
const BYTE_WEIGHT_BITS = 18;

/** Any edge may lower any segment's choice, so one thread takes them all. */
function* choose(
  { kernels }: Call,
  job: Job,
  chunks: Chunk[],
  count: number,
  lightest: number,
  choices: number,
): Pausable<void> {
  const [neighbourBits, edgeBits] = [count, job.edgeCount].map((limit) => 32 - Math.clz32(limit - 1));
  const isPacked = job.type === 'u8' && BYTE_WEIGHT_BITS + neighbourBits + edgeBits <= 63;
  for (const range of stretches(count)) {
    kernels.fillHeaviest(isPacked ? choices : lightest, ...range);
    if (!isPacked) kernels.fillNoChoice(choices, ...range);
    yield;
  }
  for (const { address, length } of chunks) {
    if (isPacked) kernels.choosePacked(address, length, choices, neighbourBits, edgeBits);
    else kernels.choose(address, length, lightest, choices);
    yield;
  }
  if (isPacked) kernels.unpack(choices, 0, count, neighbourBits, edgeBits);
}

function* findRounds(call: Call, job: Job): Pausable<Rounds> {
  const { kernels, team, workspace } = call;
  const { vertexCount } = job;
  // Each has the room past its end that the kernels ask for.
  const parents = workspace.reserve('u32', vertexCount + (job.kind === 'image' ? job.width + 1 : 0));
  const chosen = workspace.reserve('u32', vertexCount + 1);
  const [choices, lightest] = [0, 1].map(() => workspace.reserve('f64', vertexCount + 1).pointer);

  const levels: Level[] = [];
  let count = vertexCount;
  function* merge(): Pausable<void> {
    const roots = kernels.merge(count, choices, parents.pointer, chosen.pointer + 4 * (vertexCount - count));
    yield;
    levels.push({ parents: yield* copyOut(parents, count), count: roots });
    count = roots;
  }
  let chunks: Chunk[] = [];
  if (job.kind === 'graph') {
    chunks = yield* listGraph(call, job);
  } else if (count > 1) {
    const rooms = reserveRooms(call, job);
    const image = yield* storeImage(call, job);
    for (const wave of pixelWavesOf(job, team)) {
      team.each('chooseInImage', wave, (range, i) => [image, ...range, choices, rooms[i]]);
      yield;
    }
    yield* merge();
    chunks = yield* listImage(call, job, image, parents.pointer, rooms);
  }
  while (chunks.some(({ length }) => length > 0)) {
    yield* choose(call, job, chunks, count, lightest, choices);
    yield* merge();
    yield* contract(call, chunks, parents.pointer);
  }
  const edges = yield* copyOut(chosen, vertexCount - count);
  return { levels, chosen: (host) => host.store(edges) };
}

export function* runWasm(
  module: Module<Kernels>,
  hosts: (workers?: number) => HostFor,
  given: Job,
  { workers }: ThreadOptions,
): Pausable<SegmentationTree> {
  // First, since the pixels may be a view that an allocation empties.
  const job = owned(given);
  const team = module.team(threadedMs(job), workers);
  const rounds = yield* withWorkspace(module.runtime, (workspace) =>
    findRounds({ ...module, team, workspace }, job),
  );
  return treeOf(job, rounds, hosts(workers));
}

/** WASM memory never shrinks, so a large job gets its own, which is collected afterwards. Workers would keep it alive. */
export async function loadWasm(
  job: Job,
  options: ThreadOptions,
): Promise<(job: Job) => Pausable<SegmentationTree>> {
  const runtime = job.edgeCount > OWN_MEMORY_FROM_EDGES ? new WasmRuntime() : getSharedRuntime();
  const module = await loadModule<Kernels>(runtime, embedded);
  const hosts = await loadHosts(true);
  return (own) => runWasm(module, hosts, own, options);
}
