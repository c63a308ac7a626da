// Rows of very different sizes. A boundary value g that is imposed by a penalty P puts P on the diagonal and P g in b.
// |b − Ax| / |b| is then tiny as soon as those rows are right, whatever the rest of x is.

import type { SortedCsrMatrix } from '@trefoil/core';
import { copyInto } from '@trefoil/core/internal';
import { type Host, PLAIN_HOST } from './host.js';

/** How many times the tolerance the residual may be, once each row is divided by its diagonal entry. */
export const SLACK = 32;

/** A row whose residual is this share of its diagonal entry times the largest of x is as right as f64 can tell. */
export const ROUNDING = 2 ** -48;

/** Rows are huge if their diagonal entries lie above a gap of this ratio. A graded mesh leaves no such gap. */
const GAP = 2 ** 16;
/** A row is mostly diagonal if that entry is over this many times the sum of the others. */
const DOMINANCE = 16;
/** Two unknowns are tied if the entry between them is this share of the most that their diagonal entries allow. */
const TIE = 0.99;
const LEAST_EXPONENT = -1074;
const PROBES = 3;

export interface Unevenness {
  diagonal: Float64Array;
  /** The largest diagonal entry below the huge ones, or infinity if none is huge. */
  ceiling: number;
}

/** The largest entry below the lowest gap. */
function ceilingOf(entries: Float64Array): number {
  const largestByExponent = new Float64Array(1025 - LEAST_EXPONENT);
  for (const entry of entries) {
    const at = Math.floor(Math.log2(entry)) - LEAST_EXPONENT;
    largestByExponent[at] = Math.max(largestByExponent[at], entry);
  }
  const steps = largestByExponent.filter((entry) => entry > 0);
  return steps.find((entry, i) => steps[i + 1] > GAP * entry) ?? Number.POSITIVE_INFINITY;
}

/**
 * The diagonal entries that say how large an ordinary row is, and the largest of all. A row that is mostly diagonal
 * does not: it may be a penalty of any size, or a 1 that fixes a boundary value.
 */
function tellingEntries({ rowOffsets, values }: SortedCsrMatrix, diagonal: Float64Array): Float64Array {
  const largest = diagonal.reduce((most, entry) => Math.max(most, entry));
  const entries = diagonal.map((entry, row) => {
    let others = -entry;
    for (let k = rowOffsets[row]; k < rowOffsets[row + 1]; k++) others += Math.abs(values[k]);
    return entry <= DOMINANCE * others ? entry : largest;
  });
  return entries.some((entry) => entry < largest) ? entries : diagonal;
}

/** Undefined where no row can hide another, or the diagonal is not positive. It has a copy of the diagonal. */
export function unevennessOf(
  host: Host,
  diagonal: Float64Array,
  matrix?: SortedCsrMatrix,
): Unevenness | undefined {
  const least = host.loops.leastElement(diagonal.length, diagonal);
  const largest = host.loops.largestMagnitude(diagonal.length, diagonal);
  if (!(least > 0) || largest <= SLACK * least) return undefined;
  const copy = host.room.doubles(diagonal.length);
  copyInto(copy, diagonal);
  const mayHaveGap = matrix && largest > GAP * least;
  return {
    diagonal: copy,
    ceiling: mayHaveGap ? ceilingOf(tellingEntries(matrix, diagonal)) : Number.POSITIVE_INFINITY,
  };
}

/**
 * What plain CG divides each row by: it would lose all other rows in the rounding errors of the huge ones. Tied rows stay
 * huge, as far as f64 can tell: ties add one cluster of large eigenvalues, which scaling would spread out near 0.
 */
export function hugeRowSizes(
  host: Host,
  { rowOffsets, columns, values }: SortedCsrMatrix,
  { diagonal, ceiling }: Unevenness,
): Float64Array | undefined {
  if (!Number.isFinite(ceiling)) return undefined;
  const sizes = host.doubles(diagonal.length).fill(ceiling);
  for (const [row, entry] of diagonal.entries()) {
    if (entry <= ceiling) continue;
    let isTied = false;
    for (let k = rowOffsets[row]; k < rowOffsets[row + 1]; k++) {
      const most = Math.sqrt(entry) * Math.sqrt(diagonal[columns[k]]);
      isTied ||= columns[k] !== row && Math.abs(values[k]) > TIE * most;
    }
    sizes[row] = isTied ? Math.max(ceiling, Number.EPSILON * entry) : entry;
  }
  return sizes;
}

/** Elements from 1 to 2 in size, in no pattern that a matrix would have. */
export function scatteredVector(size: number, seed = 0): Float64Array {
  return new Float64Array(size).map((_, i) => {
    const fraction = (2 ** 20 * Math.sin(1 + i + seed * size)) % 1;
    return fraction + (fraction < 0 ? -1 : 1);
  });
}

/** Of a function without a diagonal. A few products give each row's size roughly, and SLACK covers the error. */
export function probeUnevenness(
  size: number,
  multiply: (x: Float64Array, y: Float64Array) => void,
): Unevenness | undefined {
  const [sizes, product] = [new Float64Array(size), new Float64Array(size)];
  for (let probe = 0; probe < PROBES; probe++) {
    const vector = scatteredVector(size, probe);
    multiply(vector, product);
    for (let i = 0; i < size; i++) sizes[i] = Math.max(sizes[i], Math.abs(product[i] / vector[i]));
  }
  const largest = sizes.reduce((most, own) => Math.max(most, own), 0);
  return unevennessOf(
    PLAIN_HOST,
    sizes.map((own) => own || largest),
  );
}
