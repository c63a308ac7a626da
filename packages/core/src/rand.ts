import { checkInteger } from './arguments.js';

const LONG_LAG = 31;
const SHORT_LAG = 3;
const DISCARDED_DRAWS = 310;

/** glibc's `rand()` after `srand(seed)`, from which the CUDA samples draw their inputs. Draws are below 2^31. */
export function createRand(seed = 1): () => number {
  const state = new Uint32Array(LONG_LAG);
  state[0] = checkInteger('seed', seed, 0, 2 ** 31 - 1) || 1;
  for (let i = 1; i < LONG_LAG; i++) state[i] = (16807 * state[i - 1]) % (2 ** 31 - 1);

  let oldest = SHORT_LAG;
  let recent = 0;
  const rand = (): number => {
    state[oldest] += state[recent];
    const draw = state[oldest] >>> 1;
    if (++oldest === LONG_LAG) oldest = 0;
    if (++recent === LONG_LAG) recent = 0;
    return draw;
  };
  for (let i = 0; i < DISCARDED_DRAWS; i++) rand();
  return rand;
}
