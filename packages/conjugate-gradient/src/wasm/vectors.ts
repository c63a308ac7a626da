// The passes over whole vectors, in fixed blocks that a team shares.
import { stretches } from '@trefoil/core/internal';
import { paddedBytes, type Team, type WasmMemory } from './memory.js';

const BLOCK_BYTES = 2 ** 16;
/** A block's two sums have a cache line to themselves. */
const SUMS_LENGTH = 8;

export class Passes {
  readonly #memory: WasmMemory;
  /** Each block's length and offset, in bytes. */
  readonly #blocks: (readonly [number, number])[];
  readonly #sums: number;

  constructor(memory: WasmMemory, size: number) {
    this.#memory = memory;
    this.#blocks = stretches(paddedBytes(size), BLOCK_BYTES).map(([start, end]) => [end - start, start]);
    this.#sums = memory.vector(SUMS_LENGTH * this.#blocks.length);
  }

  /** The padding too. */
  clear(team: Team, vector: number): void {
    team.each('clear', this.#blocks, ([bytes, at]) => [bytes, vector + at]);
  }

  copy(team: Team, target: number, source: number): void {
    team.each('copy', this.#blocks, ([bytes, at]) => [bytes, target + at, source + at]);
  }

  /** x += α p, then p = z + β p. */
  advance(team: Team, x: number, p: number, z: number, alpha: number, beta: number): void {
    team.each('advance', this.#blocks, ([bytes, at]) => [bytes, x + at, p + at, z + at, alpha, beta]);
  }

  /** r −= α q. Gives r·r, and the same of r times `weights`, which is 0 for all ones. */
  reduceResidual(team: Team, r: number, q: number, alpha: number, weights: number): [number, number] {
    team.each('reduceResidual', this.#blocks, ([bytes, at], block) => [
      bytes,
      r + at,
      q + at,
      alpha,
      weights && weights + at,
      this.#sums + 8 * SUMS_LENGTH * block,
    ]);
    const sums = this.#memory.view(this.#sums, SUMS_LENGTH * this.#blocks.length);
    let [squares, weighted] = [0, 0];
    for (let at = 0; at < sums.length; at += SUMS_LENGTH) {
      squares += sums[at];
      weighted += sums[at + 1];
    }
    return [squares, weighted];
  }
}
