// What the jobs share. docs/accuracy.md derives their bounds.
import { checkChoice, checkOptionNames } from '@trefoil/core/internal';
import {
  type Contract,
  defineContract,
  type Expected,
  type ExpectedArray,
  F32_ROUNDOFF,
  FLOAT_FORMATS,
  type TensorOptions,
  tensorInputs,
} from '@trefoil/oracle';

const TYPES = ['f32', 'f16', 'bf16'] as const;
export type Type = (typeof TYPES)[number];

export interface FloatOptions {
  /** Of every float array, by default f32. Sums are made in f32 whatever it is. */
  type?: Type | undefined;
}

export interface Matrix {
  values: Float32Array;
  rows: number;
  columns: number;
}

/** The job as it should be done, or with a usual mistake. */
type Expect<Input, Mistake> = (input: Input, mistake?: Mistake) => Expected;

export const U: number = F32_ROUNDOFF;
/** What one operation in f32 may lose by flushing. */
export const FLUSH: number = FLOAT_FORMATS.f32.leastNormal;

export function typeOf(options: FloatOptions): Type {
  checkOptionNames(options, ['type'], { dtype: 'type' });
  return checkChoice('type', options.type ?? 'f32', TYPES);
}

function agrees(expected: Expected, output: object): boolean {
  return Object.entries(expected).every(([name, { truth, allowed = 0 }]) =>
    (output as Record<string, Float32Array>)[name].every(
      (got, i) =>
        Object.is(got, truth[i]) ||
        Math.abs(got - truth[i]) <= (typeof allowed === 'number' ? allowed : allowed[i]),
    ),
  );
}

/** `mistakes` says what each does, after "matches". */
export function defineJob<Input extends object, Output extends object, Mistake extends string>(
  job: TensorOptions & {
    name: string;
    signature: string;
    isExact?: boolean;
    mistakes: Record<Mistake, string>;
  },
  expect: Expect<Input, NoInfer<Mistake>>,
): Contract<Input, Output> {
  const { name, signature, isExact, mistakes } = job;
  return defineContract<Input, Output>({
    ...tensorInputs<Input>(signature, job),
    name,
    isExact,
    expect: (input) => expect(input),
    mistakes: (Object.keys(mistakes) as Mistake[]).map((mistake) => ({
      pattern: `matches ${mistakes[mistake]}`,
      matches: (input, output) => agrees(expect(input, mistake), output),
    })),
  });
}

/** The largest power of two of which every value is a multiple. */
export function quantumOf(values: Float32Array): number {
  const words = new Uint32Array(values.buffer, values.byteOffset, values.length);
  let least = Number.POSITIVE_INFINITY;
  for (let i = 0; i < words.length; i++) {
    const significand = words[i] | 0x800000;
    if (values[i] !== 0)
      least = Math.min(least, ((words[i] >>> 23) & 255) - 119 - Math.clz32(significand & -significand));
  }
  return 2 ** least;
}

/** Higham's γ, which does not run out however many roundings there are. */
export const growthOf = (roundings: number): number => Math.expm1(roundings * Math.log1p(U));

/** What any order of f32 additions may lose. It is nothing if every partial sum is a multiple of `quantum` that f32 holds. */
export function sumError(terms: number, magnitude: number, quantum: number): number {
  if (magnitude <= quantum / U && quantum >= FLUSH) return 0;
  return terms * U * magnitude * (1 + 2 ** -20) + 2 * terms * FLUSH;
}

/** Adds what storing in f16 or bf16 may lose: either neighbour will do, so many times, each relative to `magnitudes`. */
export function stored(
  type: Type,
  own: { truth: Float64Array; allowed: Float64Array; scale: Float64Array },
  times = 1,
): ExpectedArray {
  if (type === 'f32') return own;
  const { roundoff, leastNormal, round } = FLOAT_FORMATS[type];
  const allowed = own.allowed.map((error, i) => {
    const truth = own.truth[i];
    if (error === 0 && round(truth) === truth && !(Math.abs(truth) < leastNormal && truth !== 0)) return 0;
    return (
      error + 2 * roundoff * (Math.abs(truth) + error + (times - 1) * own.scale[i]) + times * leastNormal
    );
  });
  return { ...own, allowed };
}

export function createResult(length: number): {
  truth: Float64Array;
  allowed: Float64Array;
  scale: Float64Array;
} {
  return {
    truth: new Float64Array(length),
    allowed: new Float64Array(length),
    scale: new Float64Array(length),
  };
}

export function rowOf<Values extends Float32Array>(
  values: Values,
  row: number,
  columns: number,
): Float32Array {
  return values.subarray(row * columns, (row + 1) * columns);
}
