// Between the segments of one round and those of another.
import { MAX_VERTICES } from './job.js';

/** Hot loops copy it first, since V8 loads an exported constant at every use. */
export const PARENT_MASK: number = MAX_VERTICES - 1;

export interface Level {
  /** For each segment before the round, its segment after it. A backend may use the bits above PARENT_MASK. */
  parents: Uint32Array;
  count: number;
}

/** Gives each segment before the round the value of its parent. */
export function inherit(values: Uint32Array, { parents }: Level): Uint32Array<ArrayBuffer> {
  const finer = new Uint32Array(parents.length);
  const mask = PARENT_MASK;
  for (let i = 0; i < parents.length; i++) finer[i] = values[parents[i] & mask];
  return finer;
}

/** Replaces each vertex by its segment after these rounds. */
export function lift(vertices: Uint32Array, levels: readonly Level[]): void {
  const mask = PARENT_MASK;
  for (const { parents } of levels)
    for (let i = 0; i < vertices.length; i++) vertices[i] = parents[vertices[i]] & mask;
}
