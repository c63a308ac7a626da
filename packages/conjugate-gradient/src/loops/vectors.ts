import type { Doubles, Floats, f32, f64, i32, Words } from './portable.js';

/** y = A x. */
export function multiply(
  first: i32,
  last: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  x: Doubles,
  y: Doubles,
): void {
  for (let row = first; row < last; row++) {
    let sum: f64 = 0;
    for (let k = offsets[row], end = offsets[row + 1]; k < end; k++) sum += values[k] * x[columns[k]];
    y[row] = sum;
  }
}

/** r = b − A x. Gives r·r. */
export function subtractProduct(
  first: i32,
  last: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  x: Doubles,
  b: Doubles,
  r: Doubles,
): f64 {
  let squares: f64 = 0;
  for (let row = first; row < last; row++) {
    let sum: f64 = 0;
    for (let k = offsets[row], end = offsets[row + 1]; k < end; k++) sum += values[k] * x[columns[k]];
    const element = b[row] - sum;
    r[row] = element;
    squares += element * element;
  }
  return squares;
}

export function dot(first: i32, last: i32, a: Doubles, b: Doubles): f64 {
  let sum: f64 = 0;
  for (let i = first; i < last; i++) sum += a[i] * b[i];
  return sum;
}

/** y = a x + b y. Gives y·y. */
export function mix(first: i32, last: i32, a: f64, x: Doubles, b: f64, y: Doubles): f64 {
  let sum: f64 = 0;
  for (let i = first; i < last; i++) {
    const element = a * x[i] + b * y[i];
    y[i] = element;
    sum += element * element;
  }
  return sum;
}

/** NaN is passed over. */
export function largestMagnitude(first: i32, last: i32, vector: Doubles): f64 {
  let largest: f64 = 0;
  for (let i = first; i < last; i++) {
    if (Math.abs(vector[i]) > largest) largest = Math.abs(vector[i]);
  }
  return largest;
}

/** 0 if there is none. */
export function leastElement(first: i32, last: i32, vector: Doubles): f64 {
  let least: f64 = 0;
  for (let i = first; i < last; i++) {
    if (i === first || vector[i] < least) least = vector[i];
  }
  return least;
}

/** result = vector, with 0 for each element that is at most `share` of the diagonal's. */
export function dropSmall(
  first: i32,
  last: i32,
  vector: Doubles,
  diagonal: Doubles,
  share: f64,
  result: Doubles,
): void {
  for (let i = first; i < last; i++) result[i] = Math.abs(vector[i]) <= share * diagonal[i] ? 0 : vector[i];
}

/** result = vector / min(diagonal, ceiling). Gives result·result. */
export function divide(
  first: i32,
  last: i32,
  vector: Doubles,
  diagonal: Doubles,
  ceiling: f64,
  result: Doubles,
): f64 {
  let sum: f64 = 0;
  for (let i = first; i < last; i++) {
    const element = vector[i] / (diagonal[i] < ceiling ? diagonal[i] : ceiling);
    result[i] = element;
    sum += element * element;
  }
  return sum;
}

export function sumOfSquares(first: i32, last: i32, vector: Doubles, unit: f64): f64 {
  let sum: f64 = 0;
  for (let i = first; i < last; i++) sum += (vector[i] / unit) * (vector[i] / unit);
  return sum;
}

/** result = vector × factor × scales. Gives its largest magnitude. */
export function rescale(
  first: i32,
  last: i32,
  vector: Doubles,
  factor: f64,
  scales: Doubles,
  result: Doubles,
): f64 {
  let largest: f64 = 0;
  for (let i = first; i < last; i++) {
    const element = vector[i] * factor * scales[i];
    result[i] = element;
    if (Math.abs(element) > largest) largest = Math.abs(element);
  }
  return largest;
}

/** x = from + step × scales × unit × factor, whose last two may not have a finite product. Gives 0 if x is finite, else NaN. */
export function addStep(
  first: i32,
  last: i32,
  x: Doubles,
  from: Doubles,
  step: Doubles,
  scales: Doubles,
  unit: f64,
  factor: f64,
): f64 {
  let probe: f64 = 0;
  for (let i = first; i < last; i++) {
    const element = from[i] + step[i] * scales[i] * unit * factor;
    x[i] = element;
    probe += element * 0;
  }
  return probe;
}

/** result = 1 / √diagonal, or 0 where that is not above `least`. Gives the least result. */
export function invertRoots(first: i32, last: i32, diagonal: Doubles, least: f64, result: Doubles): f64 {
  let smallest: f64 = 0;
  for (let i = first; i < last; i++) {
    const scale: f64 = diagonal[i] > least ? 1 / Math.sqrt(diagonal[i]) : 0;
    result[i] = scale;
    if (i === first || scale < smallest) smallest = scale;
  }
  return smallest;
}

/** result = numerator / vector. */
export function invert(first: i32, last: i32, numerator: f64, vector: Doubles, result: Doubles): void {
  for (let i = first; i < last; i++) result[i] = numerator / vector[i];
}

export function narrow(first: i32, last: i32, vector: Doubles, result: Floats): void {
  for (let i = first; i < last; i++) result[i] = vector[i] as f32;
}

export function weightedSquares(first: i32, last: i32, vector: Doubles, weights: Doubles): f64 {
  let sum: f64 = 0;
  for (let i = first; i < last; i++) sum += vector[i] * weights[i] * (vector[i] * weights[i]);
  return sum;
}

/** Numbers from −1 to 1, in no pattern that a matrix would have. */
export function fillScattered(first: i32, last: i32, result: Doubles): void {
  for (let i = first; i < last; i++) {
    const index: f64 = i;
    const turns = index * 0.6180339887498949;
    const fraction = turns - Math.floor(turns);
    const scattered = fraction * fraction * 9876543.21;
    result[i] = 2 * (scattered - Math.floor(scattered)) - 1;
  }
}
