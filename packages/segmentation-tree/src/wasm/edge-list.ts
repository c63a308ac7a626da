// The edges between segments, in chunks that each shrink in place. Threads share the chunks, and work pauses between them.

import { copyRange, type Pausable, stretches, viewOf } from '@trefoil/core/internal';
import { type Module, PIECE_BYTES, type Team, type Workspace } from '@trefoil/runtime-wasm/internal';
import type { Kernels } from '../generated/wasm.js';
import type { GraphJob, ImageJob } from '../job.js';

/** As in assembly/list.ts. */
const EDGE_BYTES = 20;
const CACHE_BYTES = 4 * 2 ** 14;
/** Two strips of assembly/image.ts. */
const SCRATCH_BYTES = 2 * 8 * 1024;

export interface Call extends Pick<Module<Kernels>, 'runtime' | 'kernels'> {
  team: Team<Kernels>;
  workspace: Workspace;
}

export interface Chunk {
  address: number;
  length: number;
}

const CHUNK_PIXELS = 2 ** 15;
/** Of each thread, between two pauses. */
const CHUNKS_IN_WAVE = 4;

function wavesOf<Part>(parts: readonly Part[], team: Team<Kernels>): Part[][] {
  return stretches(parts.length, CHUNKS_IN_WAVE * team.size).map((range) => parts.slice(...range));
}

export function pixelWavesOf({ vertexCount }: ImageJob, team: Team<Kernels>): [number, number][][] {
  return wavesOf(stretches(vertexCount, CHUNK_PIXELS), team);
}

/** For each part of a wave: a scratch area, and after it a cache. */
export function reserveRooms({ workspace, team }: Call, job: ImageJob): number[] {
  const bytes = SCRATCH_BYTES + (job.directions === 4 ? CACHE_BYTES : 0);
  return pixelWavesOf(job, team)[0].map(() => workspace.reserve('u8', bytes).pointer);
}

/** Room for every edge, and for one more that each chunk's kernel writes. Most of it is never touched. */
function reserveList(
  { workspace }: Call,
  edgeCount: number,
  chunkEdges: number,
): (firstEdge: number) => number {
  const edges = edgeCount + Math.ceil(edgeCount / chunkEdges);
  const { pointer } = workspace.reserve('f64', Math.ceil((EDGE_BYTES * edges) / 8));
  return (firstEdge) => pointer + EDGE_BYTES * (firstEdge + firstEdge / chunkEdges);
}

export function* listImage(
  call: Call,
  job: ImageJob,
  image: number,
  parents: number,
  rooms: number[],
): Pausable<Chunk[]> {
  const addressOf = reserveList(call, job.edgeCount, CHUNK_PIXELS * job.directions);
  const chunks: Chunk[] = [];
  for (const wave of pixelWavesOf(job, call.team)) {
    const addresses = wave.map(([start]) => addressOf(start * job.directions));
    const lengths = call.team.each('listImage', wave, (range, i) => [
      image,
      ...range,
      parents,
      addresses[i],
      rooms[i] + SCRATCH_BYTES,
      rooms[i],
    ]);
    chunks.push(...lengths.map((length, i) => ({ address: addresses[i], length })));
    yield;
  }
  return chunks;
}

export function* listGraph(call: Call, job: GraphJob): Pausable<Chunk[]> {
  const { runtime, kernels } = call;
  const [from, to, weights] = runtime.scratch;
  const addressOf = reserveList(call, job.edgeCount, PIECE_BYTES / 8);
  const chunks: Chunk[] = [];
  for (const [start, end] of stretches(job.edgeCount, PIECE_BYTES / 8)) {
    const { buffer } = runtime.memory;
    copyRange(viewOf('u32', buffer, from, end - start), job.from, start);
    copyRange(viewOf('u32', buffer, to, end - start), job.to, start);
    copyRange(viewOf('f64', buffer, weights, end - start), job.weights, start);
    const address = addressOf(start);
    chunks.push({ address, length: kernels.listGraph(address, start, end - start, from, to, weights) });
    yield;
  }
  return chunks;
}

/** Renumbers the ends, and drops what is now inside a segment. */
export function* contract({ team }: Call, chunks: Chunk[], parents: number): Pausable<void> {
  for (const wave of wavesOf(chunks, team)) {
    const lengths = team.each('contract', wave, ({ address, length }) => [address, length, parents]);
    for (const [i, chunk] of wave.entries()) chunk.length = lengths[i];
    yield;
  }
}
