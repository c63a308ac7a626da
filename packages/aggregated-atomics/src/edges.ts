// The edges of a histogram's bins, rounded at the same steps as NumPy 2 rounds them.
import type { Like } from '@trefoil/core';
import { type ElementType, type FloatArray, type NumericArray, TrefoilError } from '@trefoil/core';
import { checkInteger, invalidArgument } from '@trefoil/core/internal';
import { checkHistogramNames } from './names.js';
import { type HistogramOptions, MAX_BUCKET_COUNT } from './types.js';

type Range = readonly [number, number];

const DEFAULT_BINS = 10;

function checkEdges(given: ArrayLike<number>): Float64Array<ArrayBuffer> {
  checkInteger('the number of edges', given.length, 2, MAX_BUCKET_COUNT + 1);
  return Float64Array.from(given, (edge, i) => {
    if (typeof edge !== 'number' || Number.isNaN(edge)) throw invalidArgument(`bins[${i}]`, edge, 'a number');
    if (edge < given[i - 1])
      throw invalidArgument(`bins[${i}]`, edge, `at least the one before, ${given[i - 1]}`);
    return edge;
  });
}

function checkRange(range: Range): Range {
  if (typeof range !== 'object' || range?.length !== 2) throw invalidArgument('range', range, '[low, high]');
  for (const i of [0, 1]) {
    if (!Number.isFinite(range[i])) throw invalidArgument(`range[${i}]`, range[i], 'a finite number');
  }
  if (range[0] > range[1]) throw invalidArgument('range[1]', range[1], `at least range[0], ${range[0]}`);
  return range;
}

function rangeOf(values: NumericArray): Range {
  let low = values[0];
  let high = low;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (!Number.isFinite(value)) throw invalidArgument(`values[${i}]`, value, 'finite unless range is given');
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return [low, high];
}

/** `round` follows each operation. */
function spaceEvenly(edges: FloatArray, [low, high]: Range, round: (value: number) => number): void {
  const bins = edges.length - 1;
  const [first, last] = low === high ? [round(low - 0.5), round(high + 0.5)] : [low, high];
  const step = round(round(last - first) / bins);
  for (let i = 0; i < bins; i++) edges[i] = round(i * step) + first;
  edges[bins] = last;
}

/** Equal bins have f32 edges for f32 values, and f64 edges for all others. Only a plan has no `values`. */
export function edgesOf(
  type: ElementType,
  options: HistogramOptions,
  values?: NumericArray,
): Like<FloatArray> {
  checkHistogramNames(options);
  const { bins = DEFAULT_BINS, range } = options;
  if (typeof bins === 'object' && bins !== null) {
    if (range !== undefined) throw invalidArgument('range', range, 'left out when bins lists the edges');
    return checkEdges(bins);
  }

  const edges = new (type === 'f32' ? Float32Array : Float64Array)(
    checkInteger('bins', bins, 1, MAX_BUCKET_COUNT) + 1,
  );
  const isFound = range === undefined && values !== undefined && values.length > 0;
  const outer = isFound
    ? rangeOf(values)
    : checkRange(range === undefined && values ? [0, 1] : (range as Range));
  // A range found in f32 values is itself f32, and NumPy then divides it in f32.
  spaceEvenly(edges, outer, isFound && type === 'f32' ? Math.fround : Number);

  const refusal = (why: string): TrefoilError =>
    new TrefoilError('invalid-argument', `the range from ${outer[0]} to ${outer[1]} is ${why}`);
  const precision = type === 'f32' ? 'f32' : 'f64';
  if (!edges.every(Number.isFinite)) throw refusal(`too wide for ${precision} edges; give a narrower range`);
  if (edges.some((edge, i) => edge <= edges[i - 1])) {
    throw refusal(
      `too narrow for ${bins} bins with distinct ${precision} edges; give fewer bins or a wider range`,
    );
  }
  return edges;
}
