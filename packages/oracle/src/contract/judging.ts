// What a contract's own functions give is checked, since a fault there would pass any port.
import { STORED_ARRAYS, show, TrefoilError } from '@trefoil/core';
import { invalidArgument } from '@trefoil/core/internal';
import { planCases } from '../inputs/cases.js';
import { createRandom } from '../inputs/generators.js';
import { Supports } from '../inputs/supports.js';
import { checkExpected } from './expected.js';
import type { Failure } from './failure.js';
import { arraysIn, isTypedArray, product } from './signature.js';
import type { AsyncContract, Expected } from './types.js';

/** Thrown by an `expect` that has no answer for an input. The input is left out; or with `isFatal`, a search ends. */
export class Unjudged extends TrefoilError {
  readonly isFatal: boolean;

  constructor(message: string, isFatal = false) {
    super('invalid-argument', message);
    this.isFatal = isFatal;
  }
}

const OWN_INPUTS = { seed: 1, runs: 20, isThorough: false };

async function failuresOf<Input extends object>(
  contract: AsyncContract<Input, object>,
  input: Input,
  output: object,
): Promise<Failure[]> {
  const given = await contract.judge(input, output);
  if (typeof given !== 'object' || !given?.[Symbol.iterator])
    throw invalidArgument(
      "the result of a contract's judge",
      given,
      'an array of failures, empty for a right output',
    );
  const failures = [...given];
  for (const failure of failures) {
    if (typeof failure?.message !== 'string')
      throw invalidArgument("a failure from a contract's judge", failure, 'an object with a message');
  }
  return failures;
}

export async function expectedOf<Input extends object>(
  contract: AsyncContract<Input, object>,
  input: Input,
): Promise<Expected | undefined> {
  try {
    return contract.expect && checkExpected(await contract.expect(input));
  } catch (error) {
    if (error instanceof Unjudged) return undefined;
    throw error;
  }
}

/** The output with random numbers in place of its own. */
function scrambled(output: object): object {
  const random = createRandom(1);
  const scramble = (value: unknown): unknown => {
    if (isTypedArray(value) || Array.isArray(value)) return (value as unknown[]).map(scramble);
    if (typeof value === 'bigint') return BigInt(random.word());
    return typeof value === 'number' ? random.word() | 0 : value;
  };
  return Object.fromEntries(Object.entries(output).map(([name, value]) => [name, scramble(value)]));
}

/** Whether the contract can tell a right output from random numbers, or else from no numbers. */
async function rejectsNonsense<Input extends object>(
  contract: AsyncContract<Input, object>,
  input: Input,
  output: object,
): Promise<boolean> {
  const emptied = Object.fromEntries(arraysIn(output).map(([name, array]) => [name, array.slice(0, 0)]));
  try {
    if ((await failuresOf(contract, input, scrambled(output))).length > 0) return true;
    // An output's type and length say nothing of its numbers.
    return (await failuresOf(contract, input, emptied)).some(({ kind }) => kind !== 'bad-output');
  } catch {
    // A judge may throw to reject.
    return true;
  }
}

/** The inputs may be why it has rejected nothing, as when all were empty. So its own are tried, with a `sample` output. */
async function requireJudging<Input extends object>(
  contract: AsyncContract<Input, object>,
  sample: object,
): Promise<void> {
  const { name, dimensions, supports, signature } = contract;
  for (const planned of planCases(contract, new Supports(dimensions, supports), OWN_INPUTS)) {
    const input = planned.input();
    if (!input) continue;
    const declared = Object.entries(signature?.outputs ?? {}).map(([own, { type, shape }]) => [
      own,
      new STORED_ARRAYS[type](product(shape(input))),
    ]);
    if (await rejectsNonsense(contract, input, { ...sample, ...Object.fromEntries(declared) })) return;
  }
  const message = `the contract ${show(name)} judges nothing: on every input, it accepts random numbers as the output`;
  throw new TrefoilError('invalid-argument', message);
}

/** Judges outputs, and learns meanwhile whether the contract can reject one. */
export class Judge<Input extends object> {
  readonly #contract: AsyncContract<Input, object>;
  #canReject = false;
  #accepted: object | undefined;

  constructor(contract: AsyncContract<Input, object>) {
    this.#contract = contract;
  }

  async failuresOf(input: Input, output: object): Promise<Failure[]> {
    const failures = await failuresOf(this.#contract, input, output);
    this.#canReject ||= failures.length > 0 || (await rejectsNonsense(this.#contract, input, output));
    this.#accepted = this.#canReject ? undefined : output;
    return failures;
  }

  /** Call it before giving a pass. It throws if the contract would have passed anything. */
  async vouch(): Promise<void> {
    if (this.#accepted) await requireJudging(this.#contract, this.#accepted);
  }
}
