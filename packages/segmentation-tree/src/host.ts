// Where a cut is computed: the loops of loops/, and arrays that suit them.
import type { Job } from './job.js';
import * as loops from './loops/index.js';

type Loops = typeof loops;

export interface Host {
  loops: Loops;
  /** Calls a loop for each part of a range, in any order or at once, and gives the results. */
  split<Name extends keyof Loops>(
    name: Name,
    length: number,
    argumentsOf: (first: number, count: number) => Parameters<Loops[Name]>,
  ): number[];
  /** They may hold anything. Memory that is never touched costs nothing, so an upper bound will do for a length. */
  words(length: number): Uint32Array<ArrayBuffer>;
  doubles(length: number): Float64Array<ArrayBuffer>;
  /** The array, or a copy that suits the loops. */
  store<Values extends Uint8Array | Uint32Array>(values: Values): Values;
  /** One of these arrays, or a copy that outlasts the host's memory. */
  release(words: Uint32Array<ArrayBuffer>): Uint32Array<ArrayBuffer>;
  /** The arrays that `work` takes last only as long as it runs. */
  briefly<Result>(work: () => Result): Result;
}

/** Gives the same host again for as long as its arrays are good. */
export type HostFor = (job: Job) => Host;

export const PLAIN_HOST: Host = {
  loops,
  split: (name, length, argumentsOf) => [
    Reflect.get(PLAIN_HOST.loops, name as string)(...argumentsOf(0, length)),
  ],
  words: (length) => new Uint32Array(length),
  doubles: (length) => new Float64Array(length),
  store: (values) => values,
  release: (words) => words,
  briefly: (work) => work(),
};
