import { show } from '@trefoil/core';
import { checkChoice, checkInteger, tagOf } from '@trefoil/core/internal';
import { type Contract, createRandom, defineContract, type Failure, seeds } from '@trefoil/oracle';
import fc from 'fast-check';
import {
  type AnyArray,
  KEY_TYPES,
  type KeyType,
  MAX_LENGTH,
  type Runs,
  type ScanOptions,
  type Sorted,
  type SortOptions,
  type Top,
} from '../types.js';
import { arrays, generateArray, PATTERNS } from './inputs.js';
import { quantilesOf, scanOf, sortedIndices, type Wanted } from './truth.js';

export interface SizeOptions {
  /** The longest input to try; by default 70,000. */
  maxCount?: number | undefined;
}

/** `like` has the class that the output must have. */
function judgeArray(output: string, like: AnyArray, wanted: readonly Wanted[], given: unknown): Failure[] {
  const got = given as AnyArray;
  if (tagOf(got) !== tagOf(like) || got.length !== wanted.length) {
    const size = ArrayBuffer.isView(got) ? ` of ${got.length} elements` : '';
    return [
      { message: `${output} is ${show(got)}${size}, but must be ${show(like)} of ${wanted.length}`, output },
    ];
  }
  const index = wanted.findIndex(({ value, bound }, i) => {
    if (bound === undefined) return !Object.is(got[i], value);
    return bound < Number.POSITIVE_INFINITY && !(Math.abs(Number(got[i]) - Number(value)) <= bound);
  });
  if (index < 0) return [];
  const { value, bound } = wanted[index];
  const [own, right] = [got[index], value].map((element) => (Object.is(element, -0) ? '-0' : element));
  const rule = bound ? `within ${bound.toPrecision(3)} of ${right}` : right;
  return [{ message: `${output}[${index}] is ${own}, but must be ${rule}`, output, index }];
}

function judgeTaken(output: string, from: AnyArray, indices: Iterable<number>, got: unknown): Failure[] {
  return judgeArray(
    output,
    from,
    Array.from(indices, (index) => ({ value: from[index] })),
    got,
  );
}

function judgeIndices(output: string, indices: Iterable<number>, got: unknown): Failure[] {
  return judgeArray(
    output,
    new Uint32Array(),
    Array.from(indices, (value) => ({ value })),
    got,
  );
}

export function judgeSort(keys: AnyArray, { descending }: SortOptions, got: unknown): Failure[] {
  const sorted = descending ? keys.toSorted().reverse() : keys.toSorted();
  return judgeTaken('sortedKeys', sorted, sorted.keys(), got);
}

export function judgeArgsort(keys: AnyArray, { descending }: SortOptions, got: unknown): Failure[] {
  return judgeIndices('indices', sortedIndices(keys, descending), got);
}

export function judgeQuantiles(values: AnyArray, fractions: readonly number[], got: unknown): Failure[] {
  return judgeArray('quantiles', new Float64Array(), quantilesOf(values, fractions), got);
}

/** Every pattern at the largest size, and the shortest inputs. `inputOf` adds the other arguments, from a seed. */
function contractOf<Input extends object, Output extends object>(
  name: string,
  type: KeyType,
  { maxCount = 70_000, minCount = 0 }: SizeOptions & { minCount?: number },
  inputOf: (array: AnyArray, seed: number) => Input,
  judge: (input: Input, output: Output) => Failure[],
): Contract<Input, Output> {
  checkChoice('type', type, KEY_TYPES);
  checkInteger('maxCount', maxCount, 1, MAX_LENGTH);
  const shapes = [
    ...[minCount, 1].map((count) => ['moderate', count] as const),
    ...PATTERNS.map((pattern) => [pattern, maxCount] as const),
  ];
  return defineContract({
    name: `${name} of ${type}`,
    generator: fc
      .tuple(arrays(type, minCount, maxCount), seeds())
      .map(([array, seed]) => inputOf(array, seed)),
    cases: [...new Map(shapes.map((shape) => [shape.join(', '), shape]))].map(
      ([title, [pattern, count]], seed) => ({
        name: title,
        input: () => inputOf(generateArray(type, pattern, count, seed), seed),
      }),
    ),
    judge,
  });
}

export function createScanContract(
  type: KeyType,
  options: ScanOptions & SizeOptions = {},
): Contract<{ values: AnyArray }, { result: AnyArray }> {
  const { op = 'sum', inclusive = true } = options;
  return contractOf(
    'scan',
    type,
    options,
    (values) => ({ values }),
    ({ values }, { result }) => judgeArray('result', values, scanOf(values, op, inclusive), result),
  );
}

export function createSortContract(
  type: KeyType,
  options: SortOptions & SizeOptions = {},
): Contract<{ keys: AnyArray }, { sortedKeys: AnyArray }> {
  return contractOf(
    'sort',
    type,
    options,
    (keys) => ({ keys }),
    ({ keys }, { sortedKeys }) => judgeSort(keys, options, sortedKeys),
  );
}

export function createArgsortContract(
  type: KeyType,
  options: SortOptions & SizeOptions = {},
): Contract<{ keys: AnyArray }, { indices: Uint32Array }> {
  return contractOf(
    'argsort',
    type,
    options,
    (keys) => ({ keys }),
    ({ keys }, { indices }) => judgeArgsort(keys, options, indices),
  );
}

export function createSortByKeyContract(
  type: KeyType,
  options: SortOptions & SizeOptions & { valueType?: KeyType | undefined } = {},
): Contract<Sorted<AnyArray, AnyArray>, Sorted<AnyArray, AnyArray>> {
  const valueType = checkChoice('valueType', options.valueType ?? 'u32', KEY_TYPES);
  const inputOf = (keys: AnyArray, seed: number): Sorted<AnyArray, AnyArray> => ({
    keys,
    values: generateArray(valueType, 'any bits', keys.length, seed),
  });
  return contractOf('sortByKey', type, options, inputOf, ({ keys, values }, got) => {
    const order = sortedIndices(keys, options.descending);
    return [...judgeTaken('keys', keys, order, got.keys), ...judgeTaken('values', values, order, got.values)];
  });
}

export function createTopKContract(
  type: KeyType,
  options: SizeOptions = {},
): Contract<{ values: AnyArray; k: number }, Top<AnyArray>> {
  const inputOf = (values: AnyArray, seed: number): { values: AnyArray; k: number } => {
    const choices = [100, createRandom(seed).below(values.length + 1), 1, values.length];
    return { values, k: Math.min(values.length, choices[seed % choices.length]) };
  };
  return contractOf('topK', type, options, inputOf, ({ values, k }, got) => {
    const best = sortedIndices(values, true).slice(0, k);
    return [...judgeIndices('indices', best, got.indices), ...judgeTaken('values', values, best, got.values)];
  });
}

export function createQuantilesContract(
  type: KeyType,
  options: SizeOptions = {},
): Contract<{ values: AnyArray; fractions: number[] }, { quantiles: Float64Array }> {
  const inputOf = (values: AnyArray, seed: number): { values: AnyArray; fractions: number[] } => {
    const { uniform } = createRandom(seed);
    const choices = [[0.5], [1, uniform(), 0, 0.1, uniform()], Array.from({ length: 11 }, (_, i) => i / 10)];
    return { values, fractions: choices[seed % choices.length] };
  };
  return contractOf(
    'quantiles',
    type,
    { ...options, minCount: 1 },
    inputOf,
    ({ values, fractions }, { quantiles }) => judgeQuantiles(values, fractions, quantiles),
  );
}

export function createGatherContract(
  type: KeyType,
  options: SizeOptions = {},
): Contract<{ values: AnyArray; indices: Uint32Array }, { result: AnyArray }> {
  const inputOf = (values: AnyArray, seed: number): { values: AnyArray; indices: Uint32Array } => {
    const { below } = createRandom(seed);
    const indices = new Uint32Array(Math.ceil(values.length / (1 + (seed % 3))));
    return { values, indices: indices.map((_, i) => (i === 0 ? values.length - 1 : below(values.length))) };
  };
  return contractOf('gather', type, options, inputOf, ({ values, indices }, { result }) =>
    judgeTaken('result', values, indices, result),
  );
}

export function createRunLengthsContract(
  type: KeyType,
  options: SizeOptions = {},
): Contract<{ keys: AnyArray }, Runs<AnyArray>> {
  const inputOf = (keys: AnyArray, seed: number): { keys: AnyArray } => ({
    keys: seed % 2 === 0 ? keys : keys.toSorted(),
  });
  return contractOf('runLengths', type, options, inputOf, ({ keys }, got) => {
    const starts = [...keys.keys()].filter((i) => !Object.is(keys[i], keys[i - 1]));
    return [
      ...judgeIndices('offsets', [...starts, keys.length], got.offsets),
      ...judgeTaken('keys', keys, starts, got.keys),
    ];
  });
}
