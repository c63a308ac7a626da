// Proof that a loop will not end by itself: it comes back to a state that it was in before. A loop that counts never does.

/** Of every 256 turns, the last so many are looked at. That finds a cycle of up to half as many. */
export const WATCHED_TURNS = 16;

export interface Sighting {
  registers: readonly unknown[];
  rest: string | undefined;
}

/** `rest` sums up all else that the loop could read. It is slow, and is asked only once the registers have come round. */
export function hasComeRound(
  sightings: Map<number, Sighting>,
  site: number,
  turn: number,
  registers: readonly unknown[],
  rest: () => string,
): boolean {
  const earlier = sightings.get(site);
  if (!earlier || (turn & 255) === 256 - WATCHED_TURNS) {
    sightings.set(site, { registers, rest: undefined });
    return false;
  }
  if (!registers.every((value, i) => Object.is(value, earlier.registers[i]))) return false;
  const before = earlier.rest;
  earlier.rest = rest();
  return earlier.rest === before;
}

const [double, halves] = ((own) => [own, new Int32Array(own.buffer)] as const)(new Float64Array(1));

/** 64 bits that change with any of the numbers. */
export function digestOf(lists: readonly ArrayLike<unknown>[]): string {
  let [a, b] = [0, 0];
  for (const list of lists) {
    for (let i = 0; i < list.length; i++) {
      double[0] = Number(list[i]);
      a = Math.imul((a ^ (a >>> 15)) + halves[0], 0x2c1b3c6d) + halves[1];
      b = Math.imul((b ^ (b >>> 13)) + a, 0x297a2d39);
    }
  }
  return `${a} ${b}`;
}
