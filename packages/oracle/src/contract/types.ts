import type { Arbitrary } from 'fast-check';
import type { Awaitable } from './awaitable.js';
import type { Comparison, PerElement } from './comparison.js';
import type { Dimensions, Sizes } from './dimensions.js';
import type { Failure } from './failure.js';
import type { Signature } from './signature.js';

export interface ExpectedArray {
  truth: ArrayLike<number>;
  /** The default is 0: exactly the truth. */
  allowed?: PerElement | undefined;
  /** What rounding errors are relative to. The default is the truth's magnitude. */
  scale?: PerElement | undefined;
}

/** By output. */
export type Expected = Record<string, ExpectedArray>;

export interface NamedCase<Input> {
  name: string;
  /** Built when it is needed, since some are large. */
  input(): Input;
}

/** A kind of input at chosen sizes. It is built at others if the port does not support these. */
export interface Probe<Input> {
  name: string;
  sizes: Sizes;
  input(sizes: Sizes, seed: number): Input;
}

/** A usual mistake, known by its result. It only ever explains a failure. */
export interface Mistake<Input, Output> {
  pattern: string;
  /** It only describes wrong outputs. Otherwise it must also match all that the port gets right. */
  isSymptom?: boolean | undefined;
  /** The output has the signature's types. */
  matches(input: Input, output: Output): boolean;
}

/** Says which outputs are right for an input. Inputs and outputs are objects of typed arrays and numbers. */
export interface Contract<Input extends object, Output extends object> {
  name: string;
  /** Random inputs, which shrink. */
  generator: Arbitrary<Input>;
  /** Inputs that are always tried. */
  cases: readonly NamedCase<Input>[];
  /** No failures means right. An output comes from outside, and may have any shape unless there is a signature. */
  judge(input: Input, output: Output): Failure[];
  /** Names, types and shapes, which programs, shaders and case folders need. */
  signature?: Signature<Input> | undefined;
  /** An input's sizes. With them, inputs shrink by cutting, and a port can declare what it supports. */
  dimensions?: Dimensions<Input> | undefined;
  /** Rules on sizes that hold for every port, as `check` takes them. */
  supports?: string | undefined;
  /** A sweep of sizes. */
  probes?(seed: number, isThorough: boolean): Probe<Input>[];
  /** An input in which every element matters, for finding the sizes that fail. */
  typical?(sizes: Sizes, seed: number): Input;
  /** About how many steps a plain port takes. The default is the product of the sizes. */
  work?(sizes: Sizes): number;
  /** Why an input is outside the contract, if it is. */
  refuse?(input: Input): string | undefined;
  /** Inputs of the same sizes that are easier to read. */
  simpler?(input: Input): Iterable<Input>;
  /** One right output. */
  expect?(input: Input): Expected;
  /** An output beside the truth, for accuracy and error maps. The output has the signature's types. */
  compare?(input: Input, output: Output): Comparison | undefined;
  /** Nothing is rounded, so only failures need comparing. */
  isExact?: boolean | undefined;
  mistakes?: readonly Mistake<Input, Output>[] | undefined;
  /** What every report should say. */
  notes?: readonly string[] | undefined;
  /** A check's default number of random inputs, if judging is slow. */
  runs?: number | undefined;
}

/** A contract whose judging may wait, as for another process or a GPU. Every `Contract` is one. */
export interface AsyncContract<Input extends object, Output extends object>
  extends Omit<Contract<Input, Output>, 'judge' | 'expect' | 'compare'> {
  judge(input: Input, output: Output): Awaitable<Failure[]>;
  expect?(input: Input): Awaitable<Expected>;
  compare?(input: Input, output: Output): Awaitable<Comparison | undefined>;
}

export interface PortContext {
  /** For a port with WebGPU host code of its own: the sanitizer's for small cases, and an adapter's for all. */
  device: GPUDevice;
}

/** An implementation of a contract's job. */
export type Port<Input, Output> = (input: Input) => Output | Promise<Output>;
export type DevicePort<Input, Output> = (input: Input, context: PortContext) => Output | Promise<Output>;

/** `judge` may be left out where `expect` says it all. */
export type ContractDefinition<Input extends object, Output extends object> = Omit<
  Contract<Input, Output>,
  'cases' | 'judge'
> &
  Partial<Pick<Contract<Input, Output>, 'cases' | 'judge'>>;

export type AsyncContractDefinition<Input extends object, Output extends object> = Omit<
  AsyncContract<Input, Output>,
  'cases' | 'judge'
> &
  Partial<Pick<AsyncContract<Input, Output>, 'cases' | 'judge'>>;
