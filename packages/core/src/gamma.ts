/** The relative error of one f64 operation, rounded to nearest. */
export const F64_ROUNDOFF: number = 2 ** -53;

/** The relative error of one f32 operation in WGSL, which may round either way. */
export const F32_ROUNDOFF: number = 2 ** -23;

/**
 * (1 + u)^depth − 1: the largest relative error of a term that passes through `depth` roundings of size u.
 * The last factor covers the error of evaluating the formula.
 */
export function gamma(depth: number, roundoff: number): number {
  return Math.expm1(depth * Math.log1p(roundoff)) * (1 + 2 ** -40);
}
