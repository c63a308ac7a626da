// Reduces an array that comes in chunks. Sums are kept as integers, so merging rounds nothing.
import { type AnyArray, anyTypeOf, isFloatType, type Options } from '@trefoil/core';
import { checkChoice, checkOptions, invalidArgument } from '@trefoil/core/internal';
import { SHRINK_FACTOR } from './cpu/overflow.js';
import { LEAST_EXPONENT, roundOnce, unitsOf } from './cpu/rounding.js';
import { createTask, extremumOfNothing, isExtremum, type JobOptions, type Result, type Task } from './job.js';
import { reduce } from './reduce.js';
import { OPERATIONS, type Operation } from './types.js';

export interface ChunkOptions extends Options {
  /** Where the chunk's element lies in the whole array, if chunks do not simply follow each other. */
  indexOf?: ((at: number) => number) | undefined;
}

/** What some elements come to. Sums count in units of the least f64, and squares in its square. */
interface Part {
  /** The elements, less the NaN that are skipped. */
  kept: number;
  sum: bigint;
  squares: bigint;
  /** The sum of the elements that are not finite, or 0. */
  special: number;
  hasFloats: boolean;
  /** Up to two different elements, where a variance may have no degrees of freedom. */
  distinct: Result[];
  /** An index that came from `indexOf` is final, and others move when parts are merged. */
  best?: { value: Result; index: number; isFinal?: boolean } | undefined;
}

const UNIT_BITS = BigInt(-LEAST_EXPONENT);
const NOTHING: Part = { kept: 0, sum: 0n, squares: 0n, special: 0, hasFloats: false, distinct: [] };

async function sumOf(
  values: AnyArray,
  { exact, skipNaN, operation }: Task,
  options: Options,
): Promise<Pick<Part, 'sum' | 'special'>> {
  const sum = async (isUnrounded: boolean): Promise<Result> =>
    reduce('sum', [values], { ...options, skipNaN, exact: isUnrounded }, isUnrounded);
  if (!isFloatType(anyTypeOf(values))) return { sum: BigInt(await sum(false)) << UNIT_BITS, special: 0 };
  // With exact sums, a large mean costs a variance no accuracy. And a chunk's rounded sum may overflow where the whole does not.
  const rounded = exact || operation === 'variance' ? Number.NaN : Number(await sum(false));
  const total = Number.isFinite(rounded) ? unitsOf(rounded) : await sum(true);
  return typeof total === 'bigint' ? { sum: total, special: 0 } : { sum: 0n, special: total };
}

/** Of finite elements, in the units of `squares`. */
async function varianceOf(values: AnyArray, options: Options & JobOptions): Promise<bigint> {
  const variance = Number(await reduce('variance', [values], options));
  if (variance !== Number.POSITIVE_INFINITY) return unitsOf(variance) << UNIT_BITS;
  const shrunk = await varianceOf(
    Float64Array.from(values as Float64Array).map((value) => value * SHRINK_FACTOR),
    options,
  );
  return shrunk << BigInt(-2 * Math.log2(SHRINK_FACTOR));
}

async function bestOf(
  values: AnyArray,
  { operation, skipNaN }: Task,
  start: number,
  { indexOf, ...options }: ChunkOptions,
): Promise<Part['best']> {
  let at = Number(
    await reduce(operation.endsWith('max') ? 'argmax' : 'argmin', [values], { ...options, skipNaN }),
  );
  if (!indexOf) return { value: values[at], index: start + at };
  let index = indexOf(at);
  // Of equal values, only zeros differ.
  for (let i = at + 1; i < values.length && (operation.startsWith('arg') || values[at] === 0); i++) {
    const isTied = values[i] === values[at] || Object.is(values[i], values[at]);
    if (isTied && indexOf(i) < index) [at, index] = [i, indexOf(i)];
  }
  return { value: values[at], index, isFinal: true };
}

async function partOf(values: AnyArray, task: Task, start: number, options: ChunkOptions): Promise<Part> {
  const { operation, skipNaN, ddof } = task;
  const hasFloats = isFloatType(anyTypeOf(values));
  let kept = values.length;
  for (let i = 0; skipNaN && hasFloats && i < values.length; i++) if (Number.isNaN(values[i])) kept--;
  if (isExtremum(operation))
    return { ...NOTHING, kept, best: kept > 0 ? await bestOf(values, task, start, options) : undefined };
  const part = { ...NOTHING, kept, hasFloats, ...(await sumOf(values, task, options)) };
  if (operation !== 'variance' || kept === 0 || part.special !== 0) return part;
  // The division drops less than one unit, and nothing where all elements are equal.
  part.squares =
    (await varianceOf(values, { ...options, skipNaN })) * BigInt(kept) + part.sum ** 2n / BigInt(kept);
  if (kept <= ddof)
    part.distinct = [...new Set<Result>(values)].filter((value) => !Number.isNaN(value)).slice(0, 2);
  return part;
}

/** The first NaN, or else the first extreme element. */
function betterOf(a: Part['best'], b: Part['best'], isLargest: boolean): Part['best'] {
  if (!a || !b) return a ?? b;
  const beats = (x: Result, y: Result): boolean =>
    Number.isNaN(x) ? !Number.isNaN(y) : isLargest ? x > y : x < y;
  return beats(b.value, a.value) || (!beats(a.value, b.value) && b.index < a.index) ? b : a;
}

/** Its result keeps the bounds of one call on the whole array, and with `exact` has the same bits. */
export class Accumulator {
  readonly #task: Task;
  readonly #options: Options;
  #part = NOTHING;
  #count = 0;
  #isBusy = false;

  /** `options` are as for the function of that name. */
  constructor(operation: Exclude<Operation, 'dot'>, options: Options & JobOptions = {}) {
    checkChoice(
      'operation',
      operation,
      OPERATIONS.filter((own) => own !== 'dot'),
    );
    checkOptions(options);
    const { exact, skipNaN, ddof, ...others } = options;
    [this.#task, this.#options] = [createTask(operation, 'f64', 1, options), others];
  }

  /** The elements so far, and how many of them were skipped. */
  get count(): number {
    return this.#count;
  }

  get skipped(): number {
    return this.#count - this.#part.kept;
  }

  /** Await it before the next call, or before the chunk is changed. One that fails adds nothing. */
  async add(values: AnyArray, options: ChunkOptions = {}): Promise<void> {
    this.#checkIdle();
    checkOptions(options);
    const { exact, skipNaN, ddof, ...others } = options as ChunkOptions & JobOptions;
    for (const [name, value] of Object.entries({ exact, skipNaN, ddof }))
      if (value !== undefined && value !== this.#task[name as 'ddof'])
        throw invalidArgument(name, value, 'what the accumulator was made with');
    this.#isBusy = true;
    try {
      this.#take(
        await partOf(values, this.#task, this.#count, { ...this.#options, ...others }),
        values.length,
      );
    } finally {
      this.#isBusy = false;
    }
  }

  /** Takes in the elements of another, as if they followed its own.  */
  merge(later: Accumulator): void {
    if (!(later instanceof Accumulator) || JSON.stringify(later.#task) !== JSON.stringify(this.#task))
      throw invalidArgument('the other accumulator', later, 'one of the same operation and options');
    this.#checkIdle();
    later.#checkIdle();
    const { best } = later.#part;
    this.#take(
      { ...later.#part, best: best && { ...best, index: best.index + (best.isFinal ? 0 : this.#count) } },
      later.#count,
    );
  }

  /** A sum of integers alone is a bigint. More may be added afterwards. */
  result(): Result {
    this.#checkIdle();
    const [{ operation, ddof }, { kept, sum, squares, special, hasFloats, distinct, best }] = [
      this.#task,
      this.#part,
    ];
    // This refuses an extremum of no elements.
    createTask(operation, 'f64', this.#count, {});
    if (isExtremum(operation))
      return best?.[operation.startsWith('arg') ? 'index' : 'value'] ?? extremumOfNothing(operation);
    if (operation === 'sum' && !hasFloats) return sum >> UNIT_BITS;
    if (special !== 0) return operation === 'variance' ? Number.NaN : special;
    if (operation !== 'variance') return roundOnce(sum, LEAST_EXPONENT, operation === 'mean' ? kept : 1);
    if (kept <= ddof) return distinct.length > 1 ? Number.POSITIVE_INFINITY : Number.NaN;
    const spread = squares - sum ** 2n / BigInt(kept);
    return roundOnce(spread > 0n ? spread : 0n, 2 * LEAST_EXPONENT, kept - ddof);
  }

  /** Of a sum, a mean or a variance: the mean so far. A variance's is the true one, rounded once. */
  mean(): number {
    this.#checkIdle();
    if (isExtremum(this.#task.operation))
      throw invalidArgument('operation', this.#task.operation, 'sum, mean or variance, to have a mean');
    const { sum, kept, special } = this.#part;
    return special === 0 ? roundOnce(sum, LEAST_EXPONENT, kept) : special;
  }

  #checkIdle(): void {
    if (this.#isBusy) throw invalidArgument('the accumulator', this, 'idle: await each add');
  }

  #take(b: Part, count: number): void {
    const a = this.#part;
    this.#count += count;
    this.#part = {
      kept: a.kept + b.kept,
      sum: a.sum + b.sum,
      squares: a.squares + b.squares,
      special: a.special + b.special,
      hasFloats: a.hasFloats || b.hasFloats,
      distinct: [...new Set([...a.distinct, ...b.distinct])].slice(0, 2),
      best: betterOf(a.best, b.best, this.#task.operation.endsWith('max')),
    };
  }
}
