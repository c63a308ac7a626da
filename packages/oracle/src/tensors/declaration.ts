// A job's arrays in one line: `a: f32[m, k], b: f32[k, n] in [0, 1], epsilon = 1e-5 -> c: f32[m, n]`.
import { messageOf, show, TrefoilError } from '@trefoil/core';
import { invalidArgument } from '@trefoil/core/internal';
import { type Expression, evaluate, parseExpression } from '../arithmetic/expression.js';
import type { TensorType } from '../arithmetic/float-formats.js';
import type { Sizes } from '../contract/dimensions.js';

export interface Tensor {
  name: string;
  type: TensorType;
  /** None for a scalar. */
  axes: Expression[];
  /** The least and the most that an element may be. */
  range?: Expression[] | undefined;
}

export interface Declaration {
  inputs: Tensor[];
  /** Inputs without axes, which are parameters. */
  scalars: Tensor[];
  fixed: Record<string, number>;
  outputs: Tensor[];
  /** The names in axes and ranges. */
  sizes: string[];
}

const TYPES = ['f32', 'f16', 'bf16', 'f64', 'i32', 'u32', 'u16', 'u8'];
const NAME = '([A-Za-z_]\\w*)';
const TENSOR = new RegExp(String.raw`^${NAME}\s*:\s*(\w+)\s*(?:\[([^\]]*)\])?(?:\s*\bin\s*\[([^\]]*)\])?$`);
const FIXED = new RegExp(String.raw`^${NAME}\s*=(.+)$`, 's');
const EXAMPLE = 'a: f32[m, k], b: f32[k, n] -> c: f32[m, n]';

function refusal(message: string): TrefoilError {
  return new TrefoilError('invalid-argument', `the signature: ${message}`);
}

/** Splits at the commas outside brackets. */
function listOf(text: string): string[] {
  return text.match(/(?:\[[^\]]*\]|\([^)]*\)|[^,])+/g)?.flatMap((own) => own.trim() || []) ?? [];
}

function reading<Result>(item: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw refusal(`in ${show(item)}, ${messageOf(error)}`);
  }
}

function tensorOf(item: string): Tensor {
  const [, name, type, axes = '', range] = TENSOR.exec(item) ?? [];
  if (!name)
    throw refusal(`${show(item)} is not like "x: f32[m, n]", "x: f32[n] in [0, 1]" or "epsilon = 1e-5"`);
  if (!TYPES.includes(type))
    throw refusal(`the type of ${name} is ${show(type)}, but must be one of ${TYPES.join(', ')}`);
  const expressions = (text: string): Expression[] => reading(item, () => listOf(text).map(parseExpression));
  if (range !== undefined && listOf(range).length !== 2)
    throw refusal(`the range of ${name} must be [least, most]`);
  return {
    name,
    type: type as TensorType,
    axes: expressions(axes),
    range: range === undefined ? undefined : expressions(range),
  };
}

export function namesIn(expressions: readonly Expression[]): string[] {
  const names = new Set<string>();
  for (const own of expressions) evaluate(own, (name) => names.add(name).size);
  return [...names];
}

export function parseSignature(text: string): Declaration {
  if (typeof text !== 'string') throw invalidArgument('signature', text, `a string such as "${EXAMPLE}"`);
  const sides = text.split(/->|→/).map(listOf);
  if (sides.length !== 2 || sides.some(({ length }) => length === 0))
    throw refusal(`it must have inputs, an arrow and outputs, as in "${EXAMPLE}"`);
  const constants = sides[0].flatMap((item): [string, number][] => {
    const [, name, value] = FIXED.exec(item) ?? [];
    return name ? [[name, reading(item, () => evaluate(parseExpression(value), () => undefined))]] : [];
  });
  const fixed = Object.fromEntries(constants);
  const [given, outputs] = [
    sides[0].filter((item) => !FIXED.test(item)).map(tensorOf),
    sides[1].map(tensorOf),
  ];
  const all = [...given, ...outputs];
  const used = all.flatMap(({ name, axes, range = [] }) => reading(name, () => namesIn([...axes, ...range])));
  const sizes = [...new Set(used)].filter((name) => !Object.hasOwn(fixed, name));
  const names = [...all.map(({ name }) => name), ...constants.map(([name]) => name), ...sizes];
  const twice = names.find((name, i) => names.indexOf(name) < i);
  if (twice)
    throw refusal(
      `${twice} names two things. A size needs no declaring, and an output has a name of its own`,
    );
  const inputs = given.filter(({ axes }) => axes.length > 0);
  if (inputs.length === 0) throw refusal('no input is an array');
  return { inputs, scalars: given.filter(({ axes }) => axes.length === 0), fixed, outputs, sizes };
}

export function valuesOf({ fixed }: Declaration, expressions: readonly Expression[], sizes: Sizes): number[] {
  return expressions.map((own) => evaluate(own, (name) => sizes[name] ?? fixed[name]));
}

/** A scalar is one element. */
export function shapeOf(declaration: Declaration, { axes }: Tensor, sizes: Sizes): number[] {
  return axes.length === 0
    ? [1]
    : valuesOf(declaration, axes, sizes).map((side) => Math.max(0, Math.floor(side)));
}
