// Each function's options, and the words of NumPy and OpenCV that it must not pass over.

import { ARRAY_NAMES, checkOptionNames, type ForeignNames, ifArray, NAN_NAMES } from '@trefoil/core/internal';
import type { WeightOptions } from './types.js';

function checker(known: readonly string[], own: ForeignNames = {}): (options: unknown) => void {
  const foreign = { ...ARRAY_NAMES, into: ARRAY_NAMES.out, ...own };
  return (options) => checkOptionNames(options, known, foreign);
}

const ifTrue =
  (rule: string) =>
  (value: unknown): string | false =>
    value === true && rule;

export const checkFilterNames = checker(['stable', 'indices', 'into'], {
  index: ifTrue('indices'),
  indexes: ifTrue('indices'),
  returnindex: 'indices',
  returnindices: 'indices',
  invert: 'left out: give the opposite conditions',
  where: (value) =>
    ifArray('given among the conditions, as mask')(value) ||
    (typeof value === 'object' && 'given among the conditions'),
  mask: 'given among the conditions',
  out: ifArray('into'),
});

export const checkCountsNames = checker([], { weights: ifArray('left out: bucketSum adds weights by key') });

export const checkSumNames = checker(['skipNaN'], {
  ...NAN_NAMES,
  initial: (value) => value !== 0 && 'left out: add it to the result',
  mincount: (count) => count !== 0 && 'left out: an empty bucket has the sum 0',
  exact: 'left out: only the sum of a whole array has an exact form',
});

export const checkBucketizeNames = checker(['stable']);

export const checkExtremaNames = checker(['skipNaN'], {
  ...NAN_NAMES,
  initial: "left out: an empty bucket holds the type's lowest or highest value",
  index: ifTrue('left out: only the values are found'),
});

export const checkHistogramNames = checker(['bins', 'range', 'weights'], {
  edges: ifArray('bins'),
  binedges: 'bins',
  nbins: 'bins',
  numbins: 'bins',
  bincount: 'bins',
  histsize: 'bins',
  min: (min, { range }) => typeof min === 'number' && range === undefined && 'given in range: [min, max]',
  max: (max, { range }) => typeof max === 'number' && range === undefined && 'given in range: [min, max]',
  density: "left out; divide the counts by their sum and the bins' widths",
  normed: "left out; divide the counts by their sum and the bins' widths",
  cumulative: 'left out: add up the counts',
  right: ifTrue('left out: a bin holds its lower edge'),
});

/** A caller's own key of that name, which holds no array, passes. */
export function hasWeights<Given extends object>(options: Given): options is Given & WeightOptions {
  return ifArray('weights')(Reflect.get(options, 'weights')) !== false;
}
