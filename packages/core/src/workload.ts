// What the benchmarks time: a one-call function on generated data, from host memory to host memory.
import type { Options } from './backend.js';

export interface WorkloadCall<Result = unknown> {
  /** For a person, such as "2^20 f32". */
  size: string;
  run(options: Options): Promise<Result>;
  /** Whether both can be right. Without it they must be equal. */
  agree?(first: Result, second: Result): boolean;
}

export interface Workload {
  name: string;
  /** The numbers of elements that it is usually timed at, ascending. */
  sizes: readonly number[];
  /** The work grows as this power of the size, if not in proportion. */
  power?: number;
  /** `trefoil bench` times it only when it is named. */
  isExtra?: boolean;
  create(elements: number): WorkloadCall | Promise<WorkloadCall>;
}

/** Fills an array with bytes at random, so that every sum of them is exact. */
export function noise<Values extends Float32Array | Int32Array | Uint8Array>(values: Values): Values {
  for (let i = 0, state = 1; i < values.length; i++) {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    values[i] = state >>> 24;
  }
  return values;
}

/** A function of one array of noise. */
export function onNoise<Values extends Float32Array | Int32Array>(
  name: string,
  Class: new (length: number) => Values,
  run: (values: Values, options: Options) => Promise<unknown>,
  isExtra = false,
): Workload {
  const create = (count: number): WorkloadCall => {
    const [values, power] = [noise(new Class(count)), Math.log2(count)];
    const type = values instanceof Float32Array ? 'f32' : 'i32';
    return {
      size: `${Number.isInteger(power) ? `2^${power}` : count} ${type}`,
      run: (options) => run(values, options),
    };
  };
  return { name, sizes: [2 ** 12, 2 ** 16, 2 ** 20, 2 ** 24], isExtra, create };
}
