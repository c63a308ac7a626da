// The orders in which workgroups and invocations run. Neither is ever the natural one, which programs lean on by accident.

export type Random = (below: number) => number;

export function createRandom(seed: number): Random {
  let state = seed;
  return (below) => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    return Math.floor(((Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 0) / 2 ** 32) * below);
  };
}

/** One random cycle, so that nothing stays in its place. */
export function shuffled(count: number, random: Random): number[] {
  const order = Array.from({ length: count }, (_, i) => i);
  for (let i = count - 1; i > 0; i--) {
    const other = random(i);
    [order[i], order[other]] = [order[other], order[i]];
  }
  return order;
}

const divisorOf = (a: number, b: number): number => (b === 0 ? a : divisorOf(b, a % b));

/** Visits each number below `count` once, in strides, and never 0 first. It keeps no list. */
export class Scattered {
  left: number;
  readonly #count: number;
  #stride: number;
  #next: number;
  #sorted: Float64Array | undefined;

  constructor(count: number, random: Random) {
    [this.left, this.#count] = [count, count];
    this.#next = (1 + random(count - 1)) % count;
    this.#stride = Math.floor(count / 3) + 1 + random(count / 3);
    while (count > 0 && divisorOf(count, this.#stride) > 1) this.#stride++;
  }

  take(): number {
    this.left--;
    if (this.#sorted) return this.#sorted[this.#sorted.length - 1 - this.left];
    const taken = this.#next;
    this.#next = (taken + this.#stride) % this.#count;
    return taken;
  }

  /** The rest come in rising order. */
  sort(): void {
    if (this.#sorted) return;
    const sorted = Float64Array.from({ length: this.left }, () => this.take()).sort();
    [this.#sorted, this.left] = [sorted, sorted.length];
  }
}
