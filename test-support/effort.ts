const effort = Number(process.env.TREFOIL_TEST_EFFORT ?? 1);

export const isSoak: boolean = effort > 1;

/** How many random inputs to try: `pnpm soak` multiplies it. */
export function runs(count: number): number {
  return count * effort;
}
