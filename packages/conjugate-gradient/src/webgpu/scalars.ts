// The host's side of shaders/scalars.wgsl.

export const STATUSES = [
  'running',
  'fresh',
  'converged',
  'needs-correction',
  'at-limit',
  'no-curvature',
  'out-of-range',
  'stalled',
] as const;
export type Status = (typeof STATUSES)[number];

export const HISTORY_LENGTH = 2048;

const GOAL_WORDS = 6;
const STATE_WORDS = 13;
const HISTORY_AT = GOAL_WORDS + 2 * STATE_WORDS;

/** What the host reads: everything before the parts of the dot products. */
export const HEAD_BYTES: number = 4 * (HISTORY_AT + HISTORY_LENGTH);

/** Shares are of the weighted residual's norm. */
export interface Goal {
  maxIterations: number;
  freshShare: number;
  updatedShare: number;
  /** 0 for no corrections. */
  correctionShare: number;
  weightScale: number;
  isWeighted: boolean;
}

export interface Head {
  status: Status;
  iterations: number;
  share: number;
  freshShare: number;
  leastShare: number;
  /** The least that any correction found. */
  bestShare: number;
  /** For the last HISTORY_LENGTH iterations. */
  shareAfter(iteration: number): number;
}

/** The goal, and a state from which a correction forms the first residual. */
export function encodeGoal({
  maxIterations,
  freshShare,
  updatedShare,
  correctionShare,
  weightScale,
  isWeighted,
}: Goal): Float32Array<ArrayBuffer> {
  const words = new Float32Array(HISTORY_AT);
  words.set([0, freshShare ** 2, updatedShare ** 2, correctionShare ** 2, weightScale]);
  new Uint32Array(words.buffer)[0] = Math.min(maxIterations, 2 ** 32 - 1);
  new Uint32Array(words.buffer).set(
    [Number(isWeighted), STATUSES.indexOf('needs-correction')],
    GOAL_WORDS - 1,
  );
  return words;
}

export function decodeHead(bytes: ArrayBuffer): Head {
  const [status, iterations] = new Uint32Array(bytes, 4 * GOAL_WORDS);
  const [, , , , square, first, fresh, , least, best] = new Float32Array(bytes, 4 * GOAL_WORDS);
  const history = new Float32Array(bytes, 4 * HISTORY_AT);
  const shareOf = (own: number): number => Math.sqrt(own / first);
  return {
    status: STATUSES[status],
    iterations,
    share: shareOf(square),
    freshShare: shareOf(fresh),
    leastShare: shareOf(least),
    bestShare: shareOf(best),
    shareAfter: (iteration) => shareOf(history[iteration % HISTORY_LENGTH]),
  };
}
