const effort = Number(process.env.TREFOIL_TEST_EFFORT ?? 1);

export const isSoak: boolean = effort > 1;

/** Tests that start many processes, or wait for one, would take `pnpm test` past five minutes. `pnpm test:lts` runs them. */
export const runsSlowTests: boolean = isSoak || process.env.TREFOIL_TEST_SLOW === '1';

/** How many random inputs to try: `pnpm soak` multiplies it. */
export function runs(count: number): number {
  return count * effort;
}
