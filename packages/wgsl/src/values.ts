// Builds expressions, and folds those whose operands are constants.
import { compute, type Machine } from './operations.js';
import type { Constant, Expression } from './program.js';
import { type Scalar, scalarOperation } from './scalars.js';
import { type Span, WgslError } from './source.js';
import {
  isFloat,
  isNumeric,
  leavesOf,
  nameOf,
  numeric,
  type ScalarKind,
  scalarCountOf,
  type Type,
} from './types.js';

const CALCULATOR: Machine<Scalar> = {
  literal: (value) => value,
  apply: (name, kind, ...args) => (scalarOperation(name, kind) as (...own: Scalar[]) => Scalar)(...args),
};

export function constant(kind: ScalarKind, scalar: Scalar, span: Span): Constant {
  return { kind: 'constant', type: numeric(kind), scalars: [scalar], span };
}

export function isConstant(expression: Expression): expression is Constant {
  return expression.kind === 'constant';
}

/** WGSL promises an invocation 2,048. */
const MAX_SCALARS = 2 ** 18;

/** For what an invocation holds itself. */
export function checkHeld(type: Type, span: Span): void {
  if (scalarCountOf(type) > MAX_SCALARS)
    throw new WgslError(`a value may have at most ${MAX_SCALARS} scalars`, span);
}

export function operation(name: string, type: Type, args: Expression[], span: Span): Expression {
  checkHeld(type, span);
  if (!args.every(isConstant)) return { kind: 'operation', name, type, args, span };
  const scalars = compute(
    CALCULATOR,
    { name, type, args },
    args.map((arg) => [...arg.scalars]),
  );
  return {
    kind: 'constant',
    type,
    span,
    scalars: kindOf(type) === 'abstract-int' ? scalars.map(BigInt) : scalars,
  };
}

/** Of a scalar, a vector, a matrix or an array of those. */
export function kindOf(type: Type): ScalarKind | undefined {
  if (type.kind === 'array') return kindOf(type.element);
  return isNumeric(type) ? type.scalar : undefined;
}

function withKind(type: Type, scalar: ScalarKind): Type {
  if (type.kind === 'array') return { ...type, element: withKind(type.element, scalar) };
  return isNumeric(type) ? { ...type, scalar } : type;
}

export function becomes(from: ScalarKind, to: ScalarKind): boolean {
  return from === to || (from === 'abstract-int' ? to !== 'bool' : from === 'abstract-float' && isFloat(to));
}

export function concreteKind(kind: ScalarKind): ScalarKind {
  return kind === 'abstract-int' ? 'i32' : kind === 'abstract-float' ? 'f32' : kind;
}

/** The kind that all of these can become. */
export function commonKind(args: readonly Expression[], span: Span): ScalarKind {
  const kinds = args.map(({ type }) => kindOf(type));
  const common = kinds.find((kind) => kind && kinds.every((other) => other && becomes(other, kind)));
  if (!common)
    throw new WgslError(`${args.map(({ type }) => nameOf(type)).join(' and ')} do not go together`, span);
  return common;
}

export function convert(value: Expression, kind: ScalarKind): Expression {
  if (leavesOf(value.type)[0]?.scalar === kind) return value;
  return operation('convert', withKind(value.type, kind), [value], value.span);
}

/** What WGSL converts unasked: abstract numbers alone. */
export function coerce(value: Expression, type: Type): Expression {
  const [from, to] = [kindOf(value.type), kindOf(type)];
  const result = from && to && becomes(from, to) ? convert(value, to) : value;
  if (nameOf(result.type) !== nameOf(type))
    throw new WgslError(`this is ${nameOf(value.type)}, but must be ${nameOf(type)}`, value.span);
  return result;
}

export function coerceKind(value: Expression, kind: ScalarKind): Expression {
  return coerce(value, isNumeric(value.type) ? withKind(value.type, kind) : numeric(kind));
}

export function concrete(value: Expression): Expression {
  const kind = kindOf(value.type);
  return kind ? convert(value, concreteKind(kind)) : value;
}

export function literal(text: string, span: Span): Expression {
  if (text === 'true' || text === 'false') return constant('bool', +(text === 'true'), span);
  const hexadecimal = /^0x([\da-f]*)(\.[\da-f]*)?(?:p([+-]?\d+))?([iufh]?)$/i.exec(text);
  const suffix = hexadecimal ? hexadecimal[4] : (/[iufh]$/.exec(text)?.[0] ?? '');
  const digits = text.slice(0, text.length - suffix.length);
  let value = /^\d+$|^0x[\da-f]+$/i.test(digits)
    ? constant('abstract-int', BigInt(digits), span)
    : constant('abstract-float', Number(digits), span);
  if (hexadecimal?.[2] || hexadecimal?.[3]) {
    const [, whole, fraction = '.', exponent = '0'] = hexadecimal;
    const mantissa = Number(BigInt(`0x0${whole}${fraction.slice(1)}`)) / 16 ** (fraction.length - 1);
    value = constant(
      'abstract-float',
      CALCULATOR.apply('ldexp', 'abstract-float', mantissa, Number(exponent)),
      span,
    );
  }
  return suffix ? convert(value, SUFFIXES[suffix]) : value;
}

export const SUFFIXES: Readonly<Record<string, ScalarKind>> = { i: 'i32', u: 'u32', f: 'f32', h: 'f16' };
