import type {
  AnyArray,
  BigIntArray,
  ElementType,
  IntegerArray,
  StoredArrays,
  ThreadOptions,
} from '@trefoil/core';
import { runNow } from '@trefoil/core/internal';
import { getWasmRuntime, type WasmArray, type WasmRuntime } from '@trefoil/runtime-wasm';
import { hostView } from '@trefoil/runtime-wasm/internal';
import { createJob, type JobOptions, type Result } from '../job.js';
import { axisJob, segmentsJob } from '../parts/job.js';
import { loadPartsOnWasm } from '../parts/wasm.js';
import type {
  AxisOptions,
  DotOf,
  ElementOf,
  Operation,
  PartOperation,
  PartOptions,
  ReductionOptions,
  ResultsOf,
  SumOf,
  SumOptions,
  VarianceOptions,
} from '../types.js';
import { loadWasm } from './run.js';

export { getSharedRuntime, WasmArray, WasmRuntime } from '@trefoil/runtime-wasm';

/** A `WasmArray` is read in place; any other array is streamed through WASM memory. The bits are the same. */
export type WasmInput = WasmArray | AnyArray;

type ArrayOf<Input extends WasmInput> = Input extends WasmArray<infer Type> ? StoredArrays[Type] : Input;

/** The functions of the package's main entry, synchronous, on data that can stay in WASM memory. */
export interface WasmReduction {
  allocate<Type extends ElementType>(type: Type, length: number): WasmArray<Type>;
  sum<Values extends WasmInput>(values: Values, options?: SumOptions & ThreadOptions): SumOf<ArrayOf<Values>>;
  min<Values extends WasmInput>(
    values: Values,
    options?: ReductionOptions & ThreadOptions,
  ): ElementOf<ArrayOf<Values>>;
  max<Values extends WasmInput>(
    values: Values,
    options?: ReductionOptions & ThreadOptions,
  ): ElementOf<ArrayOf<Values>>;
  argmin(values: WasmInput, options?: ReductionOptions & ThreadOptions): number;
  argmax(values: WasmInput, options?: ReductionOptions & ThreadOptions): number;
  mean(values: WasmInput, options?: SumOptions & ThreadOptions): number;
  variance(values: WasmInput, options?: VarianceOptions & ThreadOptions): number;
  dot<A extends WasmInput, B extends WasmInput>(
    a: A,
    b: B,
    options?: ReductionOptions & ThreadOptions,
  ): DotOf<ArrayOf<A>, ArrayOf<B>>;
  reduceAxis<Values extends WasmInput, Op extends PartOperation>(
    values: Values,
    options: AxisOptions<Op>,
  ): ResultsOf<ArrayOf<Values>, Op>;
  reduceSegments<Values extends WasmInput, Op extends PartOperation>(
    values: Values,
    offsets: WasmArray<'i32' | 'u32'> | IntegerArray | BigIntArray,
    options: PartOptions<Op>,
  ): ResultsOf<ArrayOf<Values>, Op>;
}

export async function loadReduction(runtime: WasmRuntime = getWasmRuntime()): Promise<WasmReduction> {
  const [run, runParts] = [await loadWasm(runtime), await loadPartsOnWasm(runtime)];
  const reduce = (
    operation: Operation,
    inputs: WasmInput[],
    options: JobOptions & ThreadOptions = {},
  ): Result => {
    const job = createJob(operation, inputs.map(hostView), options);
    return runNow(run(options)(job));
  };
  const unary =
    (operation: Operation) =>
    (values: WasmInput, options?: JobOptions): Result =>
      reduce(operation, [values], options);

  return {
    allocate: (type, length) => runtime.allocate(type, length),
    sum: unary('sum'),
    min: unary('min'),
    max: unary('max'),
    argmin: unary('argmin'),
    argmax: unary('argmax'),
    mean: unary('mean'),
    variance: unary('variance'),
    dot: (a, b, options) => reduce('dot', [a, b], options),
    reduceAxis: (values, options) => runNow(runParts(axisJob(hostView(values), options))),
    reduceSegments: (values, offsets, options) =>
      runNow(runParts(segmentsJob(hostView(values), hostView(offsets), options))),
  } as WasmReduction;
}
