import { checkOptionNames, type ForeignNames, invalidArgument } from '@trefoil/core/internal';
import type { Awaitable } from './awaitable.js';
import { ORIGIN, withoutOutdated } from './derived.js';
import { rulesFrom } from './expected.js';
import type { Failure } from './failure.js';
import { judgeForm } from './signature.js';
import type { AsyncContract, AsyncContractDefinition, Contract, ContractDefinition } from './types.js';

/** Those whose misspelling would leave a contract valid, but weaker. */
const MEMBER_NAMES = 'cases judge signature dimensions supports probes refuse expect compare isExact'.split(
  ' ',
);
const IN_EXPECT = 'left out: give allowed beside the truth in expect';
const FOREIGN_NAMES: ForeignNames = {
  examples: (examples) => Array.isArray(examples) && 'cases',
  expected: (expected) => typeof expected === 'function' && 'expect',
  atol: IN_EXPECT,
  rtol: IN_EXPECT,
};

export function defineContract<Input extends object, Output extends object>(
  definition: ContractDefinition<Input, Output>,
): Contract<Input, Output>;
export function defineContract<Input extends object, Output extends object>(
  definition: AsyncContractDefinition<Input, Output>,
): AsyncContract<Input, Output>;
export function defineContract<Input extends object, Output extends object>(
  definition: AsyncContractDefinition<Input, Output>,
): AsyncContract<Input, Output> {
  const own = withoutOutdated(definition);
  const { name, generator, cases = [], expect, signature } = own ?? {};
  if (typeof name !== 'string') throw invalidArgument("a contract's name", name, 'a string');
  checkOptionNames(own, MEMBER_NAMES, FOREIGN_NAMES);
  if (typeof generator?.generate !== 'function') {
    throw invalidArgument("a contract's generator", generator, 'a fast-check Arbitrary');
  }
  if (!Array.isArray(cases))
    throw invalidArgument("a contract's cases", cases, 'an array of { name, input }');
  const derived = typeof expect === 'function' && !own.judge ? rulesFrom(expect, signature) : undefined;
  const { judge = derived?.judge, compare = derived?.compare } = own;
  if (typeof judge !== 'function')
    throw invalidArgument("a contract's judge", judge, 'a function, unless it has expect');
  const judgeWhole = (input: Input, output: Output): Awaitable<Failure[]> => {
    const misshapen = signature ? judgeForm(signature, input, output) : [];
    return misshapen.length > 0 ? misshapen : judge(input, output);
  };
  const contract = { ...own, name, generator, cases, compare, judge: signature ? judgeWhole : judge };
  return Object.assign(contract, { [ORIGIN]: { ...contract, derived } });
}

/** A contract as it stands after any spreading. */
export function currentContract<Input extends object, Output extends object>(
  given: AsyncContract<Input, Output>,
): AsyncContract<Input, Output> {
  if (typeof given?.judge !== 'function') throw invalidArgument('contract', given, 'a contract');
  checkOptionNames(given, MEMBER_NAMES, FOREIGN_NAMES);
  const own = withoutOutdated(given);
  return typeof own.judge === 'function' ? own : defineContract(given);
}
