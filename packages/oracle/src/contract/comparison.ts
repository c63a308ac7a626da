/** One number for all elements, or one for each. */
export type PerElement = number | ArrayLike<number>;

/** An output beside the truth, element by element. */
export interface Comparison {
  /** What the elements are, such as the output's name. */
  name: string;
  truth: ArrayLike<number>;
  got: ArrayLike<number>;
  /** The default is 0. */
  allowed?: PerElement | undefined;
  /** What rounding errors are relative to: the sum of the terms' magnitudes. Floats only. */
  scale?: PerElement | undefined;
  /** The length of a row, if the elements form an image. */
  width?: number | undefined;
  /** `allowed` is a number that bounds the Euclidean length of all errors together. */
  isNorm?: boolean | undefined;
}

export interface Accuracy {
  /** The largest error, as a share of what was allowed. */
  share: number;
  /** −log₂ of the largest error relative to its scale. Infinite if there was none. */
  bits: number;
}

/** Below this scale, flushing and not rounding sets the error. */
const LEAST_SCALE = 2 ** -100;

export function elementOf(values: PerElement, index: number): number {
  return typeof values === 'number' ? values : values[index];
}

/** Equal infinities and two NaN are no error. */
export function errorAt({ truth, got }: Comparison, index: number): number {
  const error = Math.abs(got[index] - truth[index]);
  if (!Number.isNaN(error)) return error;
  return Object.is(got[index], truth[index]) ? 0 : Number.POSITIVE_INFINITY;
}

/** An element's error over what it is allowed, which of a norm is an equal part. Above 1 is wrong. */
export function shareAt(comparison: Comparison, index: number): number {
  const { allowed = 0, isNorm, truth } = comparison;
  const error = errorAt(comparison, index);
  if (error === 0) return 0;
  // A bound may be −0.
  const share = (error * (isNorm ? Math.sqrt(truth.length) : 1)) / Math.abs(elementOf(allowed, index));
  return Number.isNaN(share) ? Number.POSITIVE_INFINITY : share;
}

export function accuracyOf(comparison: Comparison): Accuracy {
  const { truth, got, scale, isNorm } = comparison;
  let [largest, squares, relative] = [0, 0, 0];
  for (let index = 0; index < truth.length; index++) {
    // What stands for a NaN or an infinity is the judge's to say.
    if (got[index] === truth[index] || !Number.isFinite(truth[index])) continue;
    const share = shareAt(comparison, index);
    largest = Math.max(largest, share);
    squares += share ** 2;
    const own = scale === undefined ? 0 : elementOf(scale, index);
    if (own >= LEAST_SCALE) relative = Math.max(relative, errorAt(comparison, index) / own);
  }
  return {
    share: isNorm && largest > 0 ? Math.sqrt(squares / truth.length) : largest,
    bits: -Math.log2(relative),
  };
}
