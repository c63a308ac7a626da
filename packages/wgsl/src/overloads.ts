// The types that operators and built-in functions take and give. A validator is stricter than this.
import { isMatrixProduct } from './operations.js';
import type { Expression } from './program.js';
import { type Span, WgslError } from './source.js';
import {
  isFloat,
  isNumeric,
  type NumericType,
  nameOf,
  numeric,
  type ScalarKind,
  structOf,
  type Type,
} from './types.js';
import {
  coerce,
  coerceKind,
  commonKind,
  concrete,
  concreteKind,
  convert,
  isConstant,
  kindOf,
  operation,
} from './values.js';

/** For the kind that the arguments have in common: the kind to compute in, if there is one. */
type Domain = (kind: ScalarKind) => ScalarKind | false;

const any: Domain = (kind) => kind;
const number: Domain = (kind) => kind !== 'bool' && kind;
const float: Domain = (kind) => (kind === 'abstract-int' ? 'abstract-float' : isFloat(kind) && kind);
const concreteFloat: Domain = (kind) => float(kind) && concreteKind(float(kind) as ScalarKind);
const logical: Domain = (kind) => !isFloat(kind) && kind;
const integer: Domain = (kind) => logical(kind) && number(kind);
const bits: Domain = (kind) => integer(kind) && concreteKind(kind);
const only =
  (wanted: ScalarKind): Domain =>
  () =>
    wanted;

interface Overload {
  domain: Domain;
  /** `T` is of the common kind. */
  parameters: ('T' | ScalarKind)[];
  /** From the widest argument. */
  result(widest: NumericType): Type;
}

const same: Overload['result'] = (type) => type;
const scalar: Overload['result'] = (type) => numeric(type.scalar);
const pair =
  (name: string, second: string, kind?: ScalarKind): Overload['result'] =>
  (type) =>
    structOf(`__${name}_result_${nameOf(type)}`, [
      { name: 'fract', type },
      { name: second, type: numeric(kind ?? type.scalar, type.rows) },
    ]);

const TABLE: [names: string, Domain, parameters: string, Overload['result']?][] = [
  ['+ - * / % min max', number, 'T T'],
  ['< <= > >=', number, 'T T', ({ rows }) => numeric('bool', rows)],
  ['== !=', any, 'T T', ({ rows }) => numeric('bool', rows)],
  ['& |', logical, 'T T'],
  ['^', integer, 'T T'],
  ['<< >>', integer, 'T u32'],
  ['~', integer, 'T'],
  ['!', only('bool'), 'T'],
  ['negate abs sign', number, 'T'],
  ['all any', only('bool'), 'T', scalar],
  ['select', any, 'T T bool'],
  ['clamp', number, 'T T T'],
  ['dot', number, 'T T', scalar],
  ['acos acosh asin asinh atan atanh ceil cos cosh degrees exp exp2 floor fract inverseSqrt', float, 'T'],
  ['log log2 normalize radians round saturate sin sinh sqrt tan tanh trunc', float, 'T'],
  ['atan2 cross pow reflect step', float, 'T T'],
  ['faceForward fma mix refract smoothstep', float, 'T T T'],
  ['length determinant', float, 'T', scalar],
  ['distance', float, 'T T', scalar],
  ['ldexp', float, 'T i32'],
  ['transpose', float, 'T', (type) => numeric(type.scalar, type.columns, type.rows)],
  ['frexp', concreteFloat, 'T', pair('frexp', 'exp', 'i32')],
  ['modf', concreteFloat, 'T', pair('modf', 'whole')],
  ['quantizeToF16', only('f32'), 'T'],
  [
    'countLeadingZeros countOneBits countTrailingZeros firstLeadingBit firstTrailingBit reverseBits',
    bits,
    'T',
  ],
  ['extractBits', bits, 'T u32 u32'],
  ['insertBits', bits, 'T T u32 u32'],
  ['dot4U8Packed', only('u32'), 'T T'],
  ['dot4I8Packed', only('u32'), 'T T', () => numeric('i32')],
  [
    'pack4x8snorm pack4x8unorm pack2x16snorm pack2x16unorm pack2x16float',
    only('f32'),
    'T',
    () => numeric('u32'),
  ],
  ['pack4xI8 pack4xI8Clamp', only('i32'), 'T', () => numeric('u32')],
  ['pack4xU8 pack4xU8Clamp', only('u32'), 'T', scalar],
  ['unpack4x8snorm unpack4x8unorm', only('u32'), 'T', () => numeric('f32', 4)],
  ['unpack2x16snorm unpack2x16unorm unpack2x16float', only('u32'), 'T', () => numeric('f32', 2)],
  ['unpack4xI8', only('u32'), 'T', () => numeric('i32', 4)],
  ['unpack4xU8', only('u32'), 'T', () => numeric('u32', 4)],
];

const OVERLOADS = new Map<string, Overload>(
  TABLE.flatMap(([names, domain, parameters, result = same]) =>
    names
      .split(' ')
      .map((name) => [name, { domain, parameters: parameters.split(' '), result }] as [string, Overload]),
  ),
);

export function noOverload(name: string, args: readonly Expression[], span: Span): WgslError {
  return new WgslError(`${name} does not take (${args.map(({ type }) => nameOf(type)).join(', ')})`, span);
}

/** Undefined if there is no such operator or function. */
export function applyOverload(name: string, given: Expression[], span: Span): Expression | undefined {
  const overload = OVERLOADS.get(name);
  if (!overload) return undefined;
  const { domain, parameters } = overload;
  if (
    given.length !== parameters.length ||
    !given.every(({ type }) => isNumeric(type) && type.kind !== 'atomic')
  )
    throw noOverload(name, given, span);
  const common = domain(
    commonKind(
      given.filter((_, i) => parameters[i] === 'T'),
      span,
    ),
  );
  if (!common) throw noOverload(name, given, span);
  // Only constants are abstract.
  const kind = given.every(isConstant) ? common : concreteKind(common);
  const args = given.map((arg, i) => coerceKind(arg, parameters[i] === 'T' ? kind : parameters[i]));

  const types = args.map(({ type }) => type as NumericType);
  const [left, right] = types;
  if (name === '*' && isMatrixProduct(left, right)) {
    if ((left.kind === 'matrix' ? left.columns : left.rows) !== right.rows)
      throw noOverload(name, given, span);
    const type =
      left.kind === 'matrix' ? numeric(kind, left.rows, right.columns) : numeric(kind, right.columns);
    return operation(name, type, args, span);
  }
  const { rows, columns } = types.find((type) => type.kind !== 'scalar') ?? left;
  if (types.some((type) => type.kind !== 'scalar' && (type.rows !== rows || type.columns !== columns)))
    throw noOverload(name, given, span);
  return operation(name, overload.result(numeric(kind, rows, columns)), args, span);
}

export function bitcast(type: Type, [value]: Expression[], span: Span): Expression {
  const isWord = kindOf(value.type) === 'abstract-int' && kindOf(type) === 'u32';
  return operation('bitcast', type, [isWord ? convert(value, 'u32') : concrete(value)], span);
}

/** A value constructor, once its type is known. */
export function construct(type: Type, args: Expression[], span: Span): Expression {
  if (args.length === 0) return operation('construct', type, args, span);
  let parts: Expression[] | undefined;
  if (type.kind === 'struct' && args.length === type.members.length) {
    parts = args.map((arg, i) => coerce(arg, type.members[i].type));
  } else if (type.kind === 'array' && args.length === type.count) {
    parts = args.map((arg) => coerce(arg, type.element));
  } else if (isNumeric(type) && args.every((arg) => isNumeric(arg.type))) {
    const count = args.reduce(
      (sum, arg) => sum + (arg.type as NumericType).rows * (arg.type as NumericType).columns,
      0,
    );
    const isWhole = count === type.rows * type.columns;
    if (isWhole && args.length === 1) return { ...convert(args[0], type.scalar), span };
    if (isWhole || count === 1) parts = args.map((arg) => coerceKind(arg, type.scalar));
  }
  if (!parts) throw noOverload(nameOf(type), args, span);
  return operation('construct', type, parts, span);
}
