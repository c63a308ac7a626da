// The rules of a contract whose outputs are each within a bound of one truth.
import { show } from '@trefoil/core';
import { checkOptionNames, type ForeignNames, invalidArgument } from '@trefoil/core/internal';
import { type Awaitable, whenReady } from './awaitable.js';
import { type Comparison, elementOf, shareAt } from './comparison.js';
import type { Failure } from './failure.js';
import { fieldsOf, isTypedArray, product, type Signature } from './signature.js';
import type { AsyncContract, Expected } from './types.js';

const BOUND_NAMES: ForeignNames = {
  tol: 'allowed',
  atol: 'allowed',
  tolerance: 'allowed',
  rtol: 'left out: allowed is absolute, so multiply it by each truth',
};

/** Keeps the last result, since an input is judged, compared and explained in turn. Inputs must not change. */
export function rememberingLast<Input extends object, Result>(
  compute: (input: Input) => Result,
): (input: Input) => Result {
  let last = new WeakMap<Input, Result>();
  return (input) => {
    if (!last.has(input)) last = new WeakMap([[input, compute(input)]]);
    return last.get(input) as Result;
  };
}

function isList(value: unknown): value is ArrayLike<number> {
  return typeof value === 'object' && Number.isInteger((value as ArrayLike<number> | null)?.length);
}

function isBound(allowed: unknown, length: number): boolean {
  if (typeof allowed === 'number') return !(allowed < 0);
  if (!isList(allowed) || allowed.length < length) return false;
  for (let i = 0; i < length; i++) if (allowed[i] < 0) return false;
  return true;
}

export function checkExpected(expected: Expected): Expected {
  const isRecord = typeof expected === 'object' && expected !== null && !isList(expected);
  if (!isRecord || Object.keys(expected).length === 0)
    throw invalidArgument(
      "the result of a contract's expect",
      expected,
      'an object with a { truth } for each output',
    );
  for (const [name, own] of Object.entries(expected)) {
    if (!isList(own?.truth))
      throw invalidArgument(`expect's ${name}.truth`, own?.truth, 'an array of numbers');
    checkOptionNames(own, ['truth', 'allowed', 'scale'], BOUND_NAMES);
    if (!isBound(own.allowed ?? 0, own.truth.length))
      throw invalidArgument(
        `expect's ${name}.allowed`,
        own.allowed,
        'a number or one for each element, none negative',
      );
  }
  return expected;
}

/** Where `expect` is the only judge, an output that it leaves out could be anything. */
function checkComplete<Input>(
  expected: Expected,
  signature: Signature<Input> | undefined,
  input: Input,
): Expected {
  for (const [name, { shape, isVariable }] of Object.entries(signature?.outputs ?? {})) {
    if (!Object.hasOwn(expected, name))
      throw invalidArgument(`expect's ${name}`, undefined, 'given, since the signature declares that output');
    const [{ length }, wanted] = [expected[name].truth, product(shape(input))];
    if (!isVariable && length !== wanted)
      throw invalidArgument(
        `the length of expect's ${name}.truth`,
        length,
        `${wanted}, as the signature has it`,
      );
  }
  return expected;
}

function judgeElements(comparison: Comparison): Failure[] {
  const { name, truth, got } = comparison;
  if (!isTypedArray(got) || got.length !== truth.length) {
    const found = `${show(got)}${isTypedArray(got) ? ` of ${got.length} elements` : ''}`;
    const message = `${name} is ${found}, but must be a typed array of ${truth.length}`;
    return [{ message, kind: 'bad-output', output: name }];
  }
  let index = 0;
  while (index < got.length && (got[index] === truth[index] || !(shareAt(comparison, index) > 1))) index++;
  if (index === got.length) return [];
  const allowed = elementOf(comparison.allowed ?? 0, index);
  const rule = allowed > 0 ? `within ${allowed.toPrecision(3)} of` : 'exactly';
  const message = `${name}[${index}] is ${got[index]}, but must be ${rule} ${truth[index]}`;
  return [{ message, output: name, index, expected: truth[index], got: got[index], allowed }];
}

export function rulesFrom<Input extends object>(
  expect: (input: Input) => Awaitable<Expected>,
  signature: Signature<Input> | undefined,
): Pick<AsyncContract<Input, object>, 'judge' | 'compare'> {
  const expectedOf = rememberingLast((input: Input) =>
    whenReady(expect(input), (expected) => checkComplete(checkExpected(expected), signature, input)),
  );
  const comparisons = (input: Input, output: object, expected: Expected): Comparison[] =>
    Object.entries(expected).map(([name, own]) => ({
      name,
      ...own,
      scale: own.scale ?? (own.allowed === undefined ? undefined : Float64Array.from(own.truth, Math.abs)),
      got: fieldsOf<ArrayLike<number>>(output)[name],
      width: signature?.outputs[name]?.shape(input)[1],
    }));
  return {
    judge: (input, output) =>
      whenReady(expectedOf(input), (expected) => comparisons(input, output, expected).flatMap(judgeElements)),
    compare: (input, output) =>
      whenReady(expectedOf(input), (expected) => {
        const all = comparisons(input, output, expected);
        const shown = all.find((own) => judgeElements(own).length > 0) ?? all[0];
        return shown?.got?.length === shown?.truth.length ? shown : undefined;
      }),
  };
}
