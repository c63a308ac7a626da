import { type Coroutine, SITE_BITS, type Site } from '../compile/kernel.js';
import type { Sighting } from './loops.js';

export class Invocation {
  readonly index: number;
  /** With a site in its low bits, this stands for an access. */
  readonly mark: number;
  privates: unknown[] = [];
  steps: Coroutine | undefined = undefined;
  /** The kind of site that it has stopped at. */
  state: 'ready' | 'done' | Site['kind'] = 'ready';
  site = 0;
  /** Whether it has done more than go round a loop that changes nothing. */
  hasMoved = false;
  readonly sightings: Map<number, Sighting> = new Map();

  /** At a subgroup operation: where it is (see `Writer.mark`), its arguments, and then its result. */
  readonly path: number[] = [];
  depth = 0;
  operand: unknown[] = [];
  other: unknown = 0;
  result: readonly unknown[] = [];

  constructor(index: number) {
    this.index = index;
    this.mark = index << SITE_BITS;
  }
}
