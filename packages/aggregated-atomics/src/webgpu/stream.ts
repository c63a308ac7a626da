// Runs a recipe on host arrays a chunk at a time, so that their size is not limited by the device's.

import {
  ELEMENT_ARRAYS,
  ELEMENT_BYTES,
  type ElementArrays,
  type ElementType,
  type Like,
  type NumericArray,
} from '@trefoil/core';
import { unlessAborted } from '@trefoil/core/internal';
import type { Session } from '@trefoil/runtime-webgpu';
import {
  type Chunk,
  chunkLength,
  compileRecipe,
  loadInSession,
  type Recipe,
  runSession,
  splitIntoChunks,
  type Target,
} from '@trefoil/runtime-webgpu/internal';
import { streamedChunkBytes } from './tuning.js';

/** By the recipe's names, with the type that each is stored as. */
export type Inputs = Record<string, [NumericArray, ElementType]>;

/** The start of one of the recipe's outputs. */
export type Read = <Type extends ElementType>(
  name: string,
  type: Type,
  length: number,
) => Promise<Like<ElementArrays[Type]>>;

export function readerOf(session: Session, buffers: Record<string, GPUBuffer>): Read {
  return async (name, type, length) => {
    const array = new ELEMENT_ARRAYS[type](length);
    await session.readInto(array, buffers[name]);
    return array as Like<ElementArrays[typeof type]>;
  };
}

/** `collect` takes each chunk's outputs, in order. An empty input has no chunk. */
export async function stream<Job extends { count: number }>(
  { device, signal }: Target,
  job: Job,
  recipeOf: (device: GPUDevice, job: Job) => Recipe | Promise<Recipe>,
  inputs: Inputs,
  collect: (read: Read, chunk: Chunk) => Promise<void>,
): Promise<void> {
  const bytes = Math.max(...Object.values(inputs).map(([, type]) => ELEMENT_BYTES[type]));
  const most = Math.min(chunkLength(device, bytes), streamedChunkBytes(device) / bytes);
  const chunks = splitIntoChunks(job.count, most);
  if (chunks.length === 0) return;
  // All chunks but the last are alike.
  const lengths = [...new Set(chunks.map((chunk) => chunk.count))];
  const compiling = lengths.map(async (count) =>
    compileRecipe(device, await recipeOf(device, { ...job, count })),
  );
  const recipes = await unlessAborted(Promise.all(compiling), signal);

  const work = async (session: Session): Promise<void> => {
    const first = loadInSession(session, recipes[0]);
    const last = recipes[1] ? loadInSession(session, recipes[1], first.buffers) : first;
    const read = readerOf(session, first.buffers);

    for (const chunk of chunks) {
      for (const [name, [array, type]] of Object.entries(inputs))
        await session.upload(first.buffers[name], array, { type, ...chunk });
      (chunk === chunks.at(-1) ? last : first).submit();
      await collect(read, chunk);
    }
  };
  await runSession(device, work, signal);
}
