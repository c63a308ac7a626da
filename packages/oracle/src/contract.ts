import { invalidArgument } from '@trefoil/core/internal';
import type { Arbitrary } from 'fast-check';

/** One way in which an output breaks a contract. */
export interface Failure {
  /** What is wrong, in a line. */
  message: string;
  /** The output at fault, and its first wrong element. */
  output?: string;
  index?: number;
  expected?: number | bigint;
  got?: unknown;
  /** The largest error that would have passed. */
  allowed?: number;
}

export interface NamedCase<Input> {
  name: string;
  /** Built when it is needed, since some are large. */
  input(): Input;
}

/** Says which outputs are right for an input. Inputs and outputs are objects of typed arrays and numbers. */
export interface Contract<Input extends object, Output extends object> {
  name: string;
  /** Random inputs, which shrink. */
  generator: Arbitrary<Input>;
  /** Inputs that are always tried. */
  cases: readonly NamedCase<Input>[];
  /** No failures means right. An output comes from outside, and may have any shape whatever its type says. */
  judge(input: Input, output: Output): Failure[];
}

/** An implementation of a contract's job. */
export type Port<Input, Output> = (input: Input) => Output | Promise<Output>;

export type ContractDefinition<Input extends object, Output extends object> = Omit<
  Contract<Input, Output>,
  'cases'
> &
  Partial<Pick<Contract<Input, Output>, 'cases'>>;

export function defineContract<Input extends object, Output extends object>(
  definition: ContractDefinition<Input, Output>,
): Contract<Input, Output> {
  const { name, generator, cases = [], judge } = definition ?? {};
  if (typeof name !== 'string') throw invalidArgument("a contract's name", name, 'a string');
  if (typeof generator?.generate !== 'function') {
    throw invalidArgument("a contract's generator", generator, 'a fast-check Arbitrary');
  }
  if (!Array.isArray(cases))
    throw invalidArgument("a contract's cases", cases, 'an array of { name, input }');
  if (typeof judge !== 'function') throw invalidArgument("a contract's judge", judge, 'a function');
  return { name, generator, cases, judge };
}
