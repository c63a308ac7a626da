import { type Accuracy, accuracyOf } from '../contract/comparison.js';
import { type Sizes, sizesOf } from '../contract/dimensions.js';
import type { AsyncContract } from '../contract/types.js';
import type { Coverage, SizeRanges } from './report.js';
import type { Trial } from './trials.js';

/** Counts the different sizes of each dimension. */
class SizeTally {
  readonly #sizes = new Map<string, Set<number>>();
  cases = 0;

  add(sizes: Sizes): void {
    this.cases++;
    for (const [name, size] of Object.entries(sizes))
      this.#sizes.set(name, (this.#sizes.get(name) ?? new Set<number>()).add(size));
  }

  get ranges(): SizeRanges {
    const ranges = [...this.#sizes].map(([name, sizes]) => [
      name,
      { least: Math.min(...sizes), most: Math.max(...sizes), distinct: sizes.size },
    ]);
    return Object.fromEntries(ranges);
  }
}

/** What a search has tried, and what it has not. */
export class CoverageTally<Input extends object> {
  repeats = 0;
  accuracy: Accuracy | undefined;
  readonly #contract: AsyncContract<Input, object>;
  readonly #tried = new SizeTally();
  readonly #kinds = new Set<string>();
  readonly #leftOut = new Map<string, SizeTally>();

  constructor(contract: AsyncContract<Input, object>) {
    this.#contract = contract;
  }

  get cases(): number {
    return this.#tried.cases;
  }

  get coverage(): Coverage {
    return {
      sizes: this.#tried.ranges,
      kinds: [...this.#kinds],
      repeats: this.repeats,
      leftOut: [...this.#leftOut].map(([reason, { cases, ranges }]) => ({ reason, cases, sizes: ranges })),
    };
  }

  leaveOut(reason: string, sizes: Sizes): void {
    const tally = this.#leftOut.get(reason) ?? new SizeTally();
    this.#leftOut.set(reason, tally);
    tally.add(sizes);
  }

  async add(name: string | undefined, { input, output, failures, leftOut }: Trial<Input>): Promise<void> {
    const sizes = sizesOf(this.#contract.dimensions, input);
    if (leftOut !== undefined) {
      this.leaveOut(leftOut, sizes);
      return;
    }
    this.#tried.add(sizes);
    this.#kinds.add(name ?? 'random');
    if (!output || failures.length > 0) return;
    if (this.#contract.isExact) this.accuracy = { share: 0, bits: Number.POSITIVE_INFINITY };
    const comparison = !this.#contract.isExact && (await this.#contract.compare?.(input, output));
    if (!comparison) return;
    const own = accuracyOf(comparison);
    const { share, bits } = this.accuracy ?? own;
    this.accuracy = { share: Math.max(share, own.share), bits: Math.min(bits, own.bits) };
  }
}
