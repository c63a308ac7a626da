// The calls, with their arguments checked.
import { TrefoilError } from '@trefoil/core';
import {
  ARRAY_NAMES,
  checkChoice,
  checkFlag,
  checkInteger,
  checkOptionNames,
  type ForeignNames,
  invalidArgument,
  type Pausable,
  refusal,
  synonyms,
} from '@trefoil/core/internal';
import { type Column, columnOf } from './columns.js';
import {
  type AnyArray,
  type Runs,
  SCAN_OPERATIONS,
  type ScanOperation,
  type ScanOptions,
  type Sorted,
  type SortOptions,
  type Top,
} from './types.js';

export interface Jobs {
  scan: { values: Column; op: ScanOperation; inclusive: boolean };
  sort: { keys: Column; descending: boolean };
  argsort: { keys: Column; descending: boolean };
  sortByKey: { keys: Column; values: Column; descending: boolean };
  topK: { values: Column; k: number };
  quantiles: { values: Column; fractions: Float64Array };
  gather: { values: Column; indices: Column };
  runLengths: { keys: Column };
}

export interface Results {
  scan: AnyArray;
  sort: AnyArray;
  argsort: Uint32Array<ArrayBuffer>;
  sortByKey: Sorted<AnyArray, AnyArray>;
  topK: Top<AnyArray>;
  quantiles: Float64Array<ArrayBuffer>;
  gather: AnyArray;
  runLengths: Runs<AnyArray>;
}

export type Operation = keyof Jobs;
export type Runner = { [Name in Operation]: (job: Jobs[Name]) => Pausable<Results[Name]> };
export type AsyncRunner = { [Name in Operation]: (job: Jobs[Name]) => Promise<Results[Name]> };

// The words of NumPy, pandas, PyTorch and Thrust that must not be passed over.
const FOREIGN: ForeignNames = {
  ...ARRAY_NAMES,
  ...synonyms('skipnan skipna dropna ignorenan', 'left out: filter the NaN out first'),
  dtype: 'left out: convert the input to that type first',
};
const BY_VALUE: ForeignNames = {
  ...FOREIGN,
  ...synonyms(
    'compare comparefn comparator key by',
    (value) => typeof value === 'function' && 'left out: pass the keys themselves',
  ),
};
const IN_ORDER: ForeignNames = {
  ...BY_VALUE,
  ...synonyms('reverse desc', 'descending'),
  ...synonyms(
    'order direction',
    (value, { descending }) => /^desc/i.test(String(value)) && !descending && 'given as descending: true',
  ),
  naposition: (value, { descending }) =>
    value === (descending ? 'last' : 'first') && 'left out: NaN is last, or first when descending',
};
const LARGEST_ONLY = 'left out: topK gives the largest';
const TOP_NAMES: ForeignNames = {
  ...BY_VALUE,
  ...synonyms('ascending smallest', LARGEST_ONLY),
  ...synonyms('order direction', (value) => /^asc/i.test(String(value)) && LARGEST_ONLY),
};
const SCAN_NAMES: ForeignNames = {
  ...FOREIGN,
  ...synonyms('operation operator', 'op'),
  exclusive: (_, { inclusive }) => inclusive !== false && 'given as inclusive: false',
  reverse: 'left out: a scan starts at the first element',
  ...synonyms(
    'initial init',
    (value, { op = 'sum' }) => (value !== 0 || op !== 'sum') && 'left out: combine it with the result',
  ),
};
const QUANTILE_NAMES: ForeignNames = {
  ...FOREIGN,
  ...synonyms('method interpolation', (value) => value !== 'linear' && 'linear, the only method'),
};

/** These ask for something else when they are false, which `checkOptionNames` lets pass. */
function refuseFalse(options: object, name: string, rule: string): void {
  const value: unknown = Reflect.get(options, name);
  if (value === false || value === 0) throw invalidArgument(name, value, rule);
}

export function checkPlainOptions(options: unknown): void {
  checkOptionNames(options, [], FOREIGN);
}

export function checkScanOptions(options: ScanOptions): Omit<Jobs['scan'], 'values'> {
  checkOptionNames(options, ['op', 'inclusive'], SCAN_NAMES);
  const op = checkChoice('op', options.op ?? 'sum', SCAN_OPERATIONS);
  return { op, inclusive: checkFlag('inclusive', options.inclusive ?? true) };
}

export function checkSortOptions(options: SortOptions): boolean {
  checkOptionNames(options, ['descending'], IN_ORDER);
  if (!options.descending) refuseFalse(options, 'ascending', 'given as descending: true');
  return checkFlag('descending', options.descending);
}

export function checkK(k: unknown, count: number, options: object): number {
  checkOptionNames(options, [], TOP_NAMES);
  for (const name of ['largest', 'descending']) refuseFalse(options, name, LARGEST_ONLY);
  return checkInteger('k', k, 0, count);
}

export function checkFractions(given: unknown, options: object): Float64Array {
  checkOptionNames(options, [], QUANTILE_NAMES);
  if (typeof given !== 'object' || !Number.isInteger((given as number[] | null)?.length))
    throw invalidArgument('fractions', given, 'an array, such as [0.25, 0.5, 0.75]');
  return Float64Array.from(given as number[], (fraction, i) => {
    if (typeof fraction === 'number' && fraction >= 0 && fraction <= 1) return fraction + 0;
    throw invalidArgument(`fractions[${i}]`, fraction, 'a number from 0 to 1');
  });
}

export function noQuantiles(): TrefoilError {
  return new TrefoilError('empty-input', 'values is empty, so it has no quantiles');
}

/** `index` is left out where only the device knows it. */
export function indexOutOfRange(place: number, valueCount: number, index?: number | bigint): TrefoilError {
  const rule = valueCount === 0 ? 'values is empty' : `must be from 0 to ${valueCount - 1}`;
  return refusal(`indices[${place}] is ${index ?? 'out of range'}, but ${rule}`);
}

/** From each function's arguments. */
export const JOBS: { [Name in Operation]: (...args: never[]) => Jobs[Name] } = {
  scan: (values: unknown, options: ScanOptions) => ({
    values: columnOf('values', values),
    ...checkScanOptions(options),
  }),
  sort: (keys: unknown, options: SortOptions) => ({
    keys: columnOf('keys', keys),
    descending: checkSortOptions(options),
  }),
  argsort: (...args) => JOBS.sort(...args),
  sortByKey(givenKeys: unknown, givenValues: unknown, options: SortOptions) {
    const [keys, values] = [columnOf('keys', givenKeys), columnOf('values', givenValues)];
    if (values.count !== keys.count)
      throw invalidArgument('the length of values', values.count, `that of keys, ${keys.count}`);
    return { keys, values, descending: checkSortOptions(options) };
  },
  topK(given: unknown, k: unknown, options: object) {
    const values = columnOf('values', given);
    return { values, k: checkK(k, values.count, options) };
  },
  quantiles(values: unknown, fractions: unknown, options: object) {
    const job = { values: columnOf('values', values), fractions: checkFractions(fractions, options) };
    if (job.values.count === 0) throw noQuantiles();
    return job;
  },
  gather(values: unknown, indices: unknown, options: object) {
    checkOptionNames(options, [], {
      ...FOREIGN,
      mode: (mode) => /^(wrap|clip)$/.test(String(mode)) && 'left out: an index out of range is an error',
    });
    const job = { values: columnOf('values', values), indices: columnOf('indices', indices) };
    if (job.indices.type[0] === 'f') throw invalidArgument('indices', indices, 'a typed array of integers');
    return job;
  },
  runLengths(keys: unknown, options: object) {
    checkPlainOptions(options);
    return { keys: columnOf('keys', keys) };
  },
};
