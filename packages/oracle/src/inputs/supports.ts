import { show, TrefoilError } from '@trefoil/core';
import { invalidArgument } from '@trefoil/core/internal';
import type { Dimensions, Sizes } from '../contract/dimensions.js';

interface Range {
  least: number;
  most: number;
  step: number;
  isPowerOfTwo: boolean;
}

/** Every case is at least as large as the least supported size. */
const MAX_LEAST_SIZE = 2 ** 25;

const NUMBER = String.raw`(\d+(?:e\d+)?)(?:\s*(?:\^|\*\*)\s*(\d+))?`;
const BOUND = new RegExp(String.raw`^(\w+)\s*(<=|>=|==?|<|>)\s*${NUMBER}$`);
const MULTIPLE = /^(\w+)\s*%\s*([1-9]\d*)\s*==?\s*0$/;
const POWER = /^powerOfTwo\(\s*(\w+)\s*\)$/;

function greatestDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestDivisor(b, a % b);
}

/** The largest size of the range up to `size`. */
function floorIn({ least, most, step, isPowerOfTwo }: Range, size: number): number | undefined {
  const capped = Math.min(size, most);
  const fitted = isPowerOfTwo ? 2 ** Math.floor(Math.log2(capped)) : capped - (capped % step);
  return fitted >= least && fitted % step === 0 ? fitted : undefined;
}

function leastOf({ least, step, isPowerOfTwo }: Range): number {
  const multiple = Math.ceil(least / step) * step;
  return isPowerOfTwo ? 2 ** Math.ceil(Math.log2(multiple)) : multiple;
}

/** The sizes that a port supports, from rules such as `count <= 65536, width % 16 == 0`. */
export class Supports<Input> {
  /** As they were given. */
  readonly rules: string[];
  readonly #dimensions: Dimensions<Input>;
  readonly #ranges = new Map<string, Range>();

  constructor(dimensions: Dimensions<Input> = {}, ...texts: (string | undefined)[]) {
    this.#dimensions = dimensions;
    for (const [name, { least }] of Object.entries(dimensions))
      this.#ranges.set(name, { least, most: Number.POSITIVE_INFINITY, step: 1, isPowerOfTwo: false });
    this.rules = texts.flatMap((text = '') => {
      if (typeof text !== 'string')
        throw invalidArgument('supports', text, 'a string such as "count <= 4096"');
      return text.split(/,|&&/).flatMap((rule) => rule.trim() || []);
    });
    for (const rule of this.rules) this.#apply(rule);
    for (const [name, range] of this.#ranges) {
      if (leastOf(range) > MAX_LEAST_SIZE)
        throw invalidArgument(`the least ${name}`, leastOf(range), `at most ${MAX_LEAST_SIZE}`);
      if (floorIn(range, leastOf(range)) === undefined)
        throw new TrefoilError('invalid-argument', `no ${name} meets all of: ${this.rules.join(', ')}`);
    }
  }

  /** The largest supported size up to `size`, if there is one. */
  floor(name: string, size: number): number | undefined {
    return floorIn(this.#ranges.get(name) as Range, size);
  }

  allows(sizes: Sizes): boolean {
    return Object.entries(sizes).every(([name, size]) => this.floor(name, size) === size);
  }

  /** Each size rounded down to a supported one, or else the least. */
  fit(sizes: Sizes): Sizes {
    const fitted = ([name, size]: [string, number]): [string, number] => [
      name,
      this.floor(name, size) ?? leastOf(this.#ranges.get(name) as Range),
    ];
    return Object.fromEntries(Object.entries(sizes).map(fitted));
  }

  /** The input cut down to supported sizes, if it is large enough. */
  cutToFit(input: Input): Input | undefined {
    let result = input;
    for (const [name, { of, cut }] of Object.entries(this.#dimensions)) {
      const size = of(result);
      const fitted = this.floor(name, size);
      if (fitted === undefined) return undefined;
      if (fitted < size) result = cut(result, fitted, size - fitted);
    }
    return result;
  }

  #apply(rule: string): void {
    const [bound, multiple, power] = [BOUND, MULTIPLE, POWER].map((pattern) => pattern.exec(rule));
    const name = (bound ?? multiple ?? power)?.[1];
    if (name === undefined)
      throw invalidArgument(
        'a rule on sizes',
        rule,
        'like count <= 4096, count % 4 == 0 or powerOfTwo(count)',
      );
    const range = this.#ranges.get(name);
    if (!range) {
      const known = [...this.#ranges.keys()].join(', ') || 'none';
      throw new TrefoilError(
        'invalid-argument',
        `${show(rule)} names no size of this job, which has: ${known}`,
      );
    }
    if (multiple) range.step *= Number(multiple[2]) / greatestDivisor(range.step, Number(multiple[2]));
    if (power) Object.assign(range, { isPowerOfTwo: true, least: Math.max(range.least, 1) });
    if (!bound) return;
    const [operator, value] = [bound[2], Number(bound[3]) ** Number(bound[4] ?? 1)];
    if (!operator.startsWith('>')) range.most = Math.min(range.most, value - Number(operator === '<'));
    if (!operator.startsWith('<')) range.least = Math.max(range.least, value + Number(operator === '>'));
  }
}
