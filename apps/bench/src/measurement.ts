import { type Expectation, judgeNumber } from '@trefoil/oracle';

export interface Timing {
  name: string;
  medianMs: number;
  /** The quartiles. */
  spreadMs: [number, number];
  samples: number;
}

/** One job, timed for Trefoil and, where it could run, for a peer. */
export interface Row {
  job: string;
  bytes: number;
  ours: Timing;
  peer?: Timing;
  /** The least acceptable speed, as a multiple of the peer's. */
  target?: number;
  notes?: string;
}

export interface Outcome {
  rows: Row[];
  skipped: string[];
}

export interface Context {
  samples: number;
  /** Says what was left out, and why. */
  skip(reason: string): void;
  progress(message: string): void;
}

export interface Suite {
  name: string;
  run(context: Context): Promise<Row[]>;
}

export function summarise(name: string, times: readonly number[]): Timing {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): number => sorted[Math.round(share * (sorted.length - 1))];
  return { name, medianMs: at(0.5), spreadMs: [at(0.25), at(0.75)], samples: sorted.length };
}

/** A time for a wrong result is worth nothing, so this ends the benchmark. */
export function verify(name: string, expectation: Expectation, got: unknown): void {
  const [failure] = judgeNumber(name, expectation, got);
  if (failure) throw new Error(failure.message);
}

const WARM_UPS = 3;

/** Wall times of some contenders. They take turns, so that a noisy spell falls on all alike. */
export async function timeInTurns(
  contenders: Record<string, () => unknown>,
  expectation: Expectation,
  samples: number,
): Promise<Timing[]> {
  const entries = Object.entries(contenders).map(([name, run]) => ({ name, run, times: [] as number[] }));
  for (let sample = -WARM_UPS; sample < samples; sample++) {
    for (const { name, run, times } of entries) {
      const start = performance.now();
      const result = await run();
      if (sample >= 0) times.push(performance.now() - start);
      verify(name, expectation, result);
    }
  }
  return entries.map(({ name, times }) => summarise(name, times));
}
