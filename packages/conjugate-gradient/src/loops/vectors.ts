import type { Doubles, f64, i32, Words } from './portable.js';

/** y = A x. */
export function multiply(
  rowCount: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  x: Doubles,
  y: Doubles,
): void {
  for (let row = 0; row < rowCount; row++) {
    let sum: f64 = 0;
    for (let k = offsets[row], end = offsets[row + 1]; k < end; k++) sum += values[k] * x[columns[k]];
    y[row] = sum;
  }
}

/** r = b − A x. Gives r·r. */
export function subtractProduct(
  rowCount: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  x: Doubles,
  b: Doubles,
  r: Doubles,
): f64 {
  let squares: f64 = 0;
  for (let row = 0; row < rowCount; row++) {
    let sum: f64 = 0;
    for (let k = offsets[row], end = offsets[row + 1]; k < end; k++) sum += values[k] * x[columns[k]];
    const element = b[row] - sum;
    r[row] = element;
    squares += element * element;
  }
  return squares;
}

export function dot(length: i32, a: Doubles, b: Doubles): f64 {
  let sum: f64 = 0;
  for (let i = 0; i < length; i++) sum += a[i] * b[i];
  return sum;
}

/** y = a x + b y. Gives y·y. */
export function mix(length: i32, a: f64, x: Doubles, b: f64, y: Doubles): f64 {
  let sum: f64 = 0;
  for (let i = 0; i < length; i++) {
    const element = a * x[i] + b * y[i];
    y[i] = element;
    sum += element * element;
  }
  return sum;
}

/** NaN is passed over. */
export function largestMagnitude(length: i32, vector: Doubles): f64 {
  let largest: f64 = 0;
  for (let i = 0; i < length; i++) {
    if (Math.abs(vector[i]) > largest) largest = Math.abs(vector[i]);
  }
  return largest;
}

/** 0 if there is none. */
export function leastElement(length: i32, vector: Doubles): f64 {
  let least: f64 = 0;
  for (let i = 0; i < length; i++) {
    if (i === 0 || vector[i] < least) least = vector[i];
  }
  return least;
}

/** result = vector, with 0 for each element that is at most `share` of the diagonal's. */
export function dropSmall(
  length: i32,
  vector: Doubles,
  diagonal: Doubles,
  share: f64,
  result: Doubles,
): void {
  for (let i = 0; i < length; i++) result[i] = Math.abs(vector[i]) <= share * diagonal[i] ? 0 : vector[i];
}

/** result = vector / min(diagonal, ceiling). Gives result·result. */
export function divide(length: i32, vector: Doubles, diagonal: Doubles, ceiling: f64, result: Doubles): f64 {
  let sum: f64 = 0;
  for (let i = 0; i < length; i++) {
    const element = vector[i] / (diagonal[i] < ceiling ? diagonal[i] : ceiling);
    result[i] = element;
    sum += element * element;
  }
  return sum;
}

export function sumOfSquares(length: i32, vector: Doubles, unit: f64): f64 {
  let sum: f64 = 0;
  for (let i = 0; i < length; i++) sum += (vector[i] / unit) * (vector[i] / unit);
  return sum;
}

/** result = vector × factor × scales. Gives its largest magnitude. */
export function rescale(length: i32, vector: Doubles, factor: f64, scales: Doubles, result: Doubles): f64 {
  let largest: f64 = 0;
  for (let i = 0; i < length; i++) {
    const element = vector[i] * factor * scales[i];
    result[i] = element;
    if (Math.abs(element) > largest) largest = Math.abs(element);
  }
  return largest;
}

/** x = from + step × scales × first × second, whose last two may not have a finite product. Gives 0 if x is finite, else NaN. */
export function addStep(
  length: i32,
  x: Doubles,
  from: Doubles,
  step: Doubles,
  scales: Doubles,
  first: f64,
  second: f64,
): f64 {
  let probe: f64 = 0;
  for (let i = 0; i < length; i++) {
    const element = from[i] + step[i] * scales[i] * first * second;
    x[i] = element;
    probe += element * 0;
  }
  return probe;
}

/** Puts 1 / √d in each element's place, or 0 where it is not above `least`. Gives the least result. */
export function invertRoots(length: i32, diagonal: Doubles, least: f64): f64 {
  let smallest: f64 = 0;
  for (let i = 0; i < length; i++) {
    const scale: f64 = diagonal[i] > least ? 1 / Math.sqrt(diagonal[i]) : 0;
    diagonal[i] = scale;
    if (i === 0 || scale < smallest) smallest = scale;
  }
  return smallest;
}
