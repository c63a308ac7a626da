// Arithmetic on one scalar, by the spec. Constants are folded with it, and the sanitizer runs on it.
import { fromFloat16Bits, roundToFloat16, toFloat16Bits } from '@trefoil/core/internal';
import { isFloat, type ScalarKind } from './types.js';

/** A bool is 0 or 1, and an abstract integer a bigint. A float may also be a `NanBits`. */
export type Scalar = number | bigint;
type Operation = (...args: number[]) => number;
type Operations = Readonly<Record<string, Operation | undefined>>;

/** Programs carry integers in floats, and JavaScript may change a NaN's bits. This keeps them, and computes as NaN. */
export class NanBits {
  readonly bits: number;

  constructor(bits: number) {
    this.bits = bits;
  }

  valueOf(): number {
    return Number.NaN;
  }
}

const single = new Float32Array(1);
const word = new Uint32Array(single.buffer);

const bitsOf = (value: unknown): number | undefined => (value instanceof NanBits ? value.bits : undefined);
const keepingBits = (value: number, bits: number): number =>
  Number.isNaN(value) ? (new NanBits(bits) as unknown as number) : value;

function roundToEven(x: number): number {
  const nearest = Math.round(x);
  return nearest - x === 0.5 && nearest % 2 !== 0 ? nearest - 1 : nearest;
}

/** In two steps, since 2^exponent alone may be beyond f64. */
function scale(x: number, exponent: number): number {
  const whole = Math.max(-2000, Math.min(exponent, 2000));
  return x * 2 ** (whole >> 1) * 2 ** (whole - (whole >> 1));
}

function exponentOf(x: number): number {
  if (x === 0 || !Number.isFinite(x)) return 0;
  const guess = Math.floor(Math.log2(Math.abs(x)));
  return Math.abs(scale(x, -guess)) >= 1 ? guess + 1 : guess;
}

/** The `+` is for `NanBits`. */
const COMPARISONS: Operations = {
  '==': (a, b) => +(+a === +b),
  '!=': (a, b) => +(+a !== +b),
  '<': (a, b) => +(a < b),
  '<=': (a, b) => +(a <= b),
  '>': (a, b) => +(a > b),
  '>=': (a, b) => +(a >= b),
  select: (a, b, condition) => (condition ? b : a),
};

const FROM_MATH = [
  ...([
    'abs',
    'acos',
    'acosh',
    'asin',
    'asinh',
    'atan',
    'atan2',
    'atanh',
    'ceil',
    'cos',
    'cosh',
    'exp',
  ] as const),
  ...(['floor', 'log', 'log2', 'pow', 'sign', 'sin', 'sinh', 'sqrt', 'tan', 'tanh', 'trunc'] as const),
];

function floatOperations(round: (exact: number) => number): Operations {
  const rounded = (own: Operation): Operation =>
    own.length > 1 ? (a, b) => round(own(a, b)) : (a) => round(own(a));
  return {
    ...COMPARISONS,
    ...Object.fromEntries(FROM_MATH.map((name) => [name, rounded(Math[name])])),
    '+': (a, b) => round(a + b),
    '-': (a, b) => round(a - b),
    '*': (a, b) => round(a * b),
    '/': (a, b) => round(a / b),
    '%': (a, b) => round(a - round(b * Math.trunc(round(a / b)))),
    negate: (a) => -a,
    // Each gives the other operand for a NaN.
    min: (a, b) => (b < a || Number.isNaN(+a) ? b : a),
    max: (a, b) => (a < b || Number.isNaN(+a) ? b : a),
    degrees: (a) => round((a * 180) / Math.PI),
    radians: (a) => round((a * Math.PI) / 180),
    exp2: (a) => round(2 ** a),
    fma: (a, b, c) => round(a * b + c),
    fract: (a) => round(a - Math.floor(a)),
    inverseSqrt: (a) => round(1 / Math.sqrt(a)),
    ldexp: (a, exponent) => round(scale(a, Number(exponent))),
    exponent: exponentOf,
    fraction: (a) => scale(a, -exponentOf(a)),
    quantizeToF16: roundToFloat16,
    round: roundToEven,
    step: (edge, a) => +(edge <= a),
  };
}

function countOneBits(a: number): number {
  const pairs = a - ((a >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function reverseBits(a: number): number {
  let reversed = 0;
  for (let bit = 0; bit < 32; bit++) reversed = (reversed << 1) | ((a >>> bit) & 1);
  return reversed;
}

function integerOperations(wrap: (exact: number) => number, shiftRight: Operation): Operations {
  const widthOf = (offset: number, count: number): number => Math.min(count, 32 - Math.min(offset, 32));
  return {
    ...COMPARISONS,
    '+': (a, b) => wrap(a + b),
    '-': (a, b) => wrap(a - b),
    '*': (a, b) => wrap(Math.imul(a, b)),
    '/': (a, b) => (b === 0 ? a : wrap(a / b)),
    '%': (a, b) => (b === 0 ? 0 : wrap(a % b)),
    '&': (a, b) => wrap(a & b),
    '|': (a, b) => wrap(a | b),
    '^': (a, b) => wrap(a ^ b),
    '<<': (a, b) => wrap(a << b),
    '>>': shiftRight,
    '~': (a) => wrap(~a),
    negate: (a) => wrap(-a),
    abs: (a) => wrap(Math.abs(a)),
    sign: Math.sign,
    min: Math.min,
    max: Math.max,
    countLeadingZeros: Math.clz32,
    countOneBits,
    countTrailingZeros: (a) => 32 - Math.clz32(~a & (a - 1)),
    firstLeadingBit: (a) => wrap(31 - Math.clz32(a < 0 ? ~a : a)),
    firstTrailingBit: (a) => wrap(31 - Math.clz32(a & -a)),
    reverseBits: (a) => wrap(reverseBits(a)),
    extractBits(a, offset, count) {
      const width = widthOf(offset, count);
      return width === 0 ? 0 : shiftRight(a << (32 - offset - width), 32 - width);
    },
    insertBits(a, bits, offset, count) {
      const mask = (2 ** widthOf(offset, count) - 1) << offset;
      return wrap((a & ~mask) | ((bits << offset) & mask));
    },
    toBits: (a) => a >>> 0,
    fromBits: wrap,
  };
}

const ABSTRACT_INT: Readonly<Record<string, (a: bigint, b: bigint) => Scalar>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (b ? a / b : a),
  '%': (a, b) => (b ? a % b : b),
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<<': (a, b) => a << BigInt(Math.min(Number(b), 64)),
  '>>': (a, b) => a >> BigInt(b),
  '~': (a) => ~a,
  '==': (a, b) => +(a === b),
  '!=': (a, b) => +(a !== b),
  negate: (a) => -a,
  abs: (a) => (a < 0 ? -a : a),
  sign: (a) => BigInt(Math.sign(Number(a))),
  min: (a, b) => (a - b < 0 ? a : b),
  max: (a, b) => (a - b < 0 ? b : a),
};

const OPERATIONS: Readonly<Record<ScalarKind, Operations>> = {
  bool: { ...COMPARISONS, '&': (a, b) => a & b, '|': (a, b) => a | b, '!': (a) => a ^ 1 },
  i32: integerOperations(
    (exact) => exact | 0,
    (a, b) => a >> b,
  ),
  u32: integerOperations(
    (exact) => exact >>> 0,
    (a, b) => a >>> b,
  ),
  f32: {
    ...floatOperations(Math.fround),
    toBits(a) {
      single[0] = a;
      return bitsOf(a) ?? word[0];
    },
    fromBits(bits) {
      word[0] = bits;
      return keepingBits(single[0], bits);
    },
  },
  f16: {
    ...floatOperations(roundToFloat16),
    toBits: (a) => bitsOf(a) ?? toFloat16Bits(a),
    fromBits: (bits) => keepingBits(fromFloat16Bits(bits), bits),
  },
  'abstract-float': floatOperations((exact) => exact),
  'abstract-int': { ...COMPARISONS, ...(ABSTRACT_INT as unknown as Operations) },
};

/** A float beyond an integer's range becomes the last value that both types hold. */
const LAST_BELOW: Partial<Record<ScalarKind, (limit: number) => number>> = {
  f32: (limit) => limit * (1 - 2 ** -24),
  f16: () => 65_504,
};

function conversion(to: ScalarKind, from: ScalarKind): Operation {
  if (to === 'bool') return (a) => +(Number(a) !== 0);
  if (to === 'f32') return (a) => Math.fround(Number(a));
  if (to === 'f16') return (a) => roundToFloat16(Number(a));
  if (to === 'abstract-float') return Number;
  const wrap = OPERATIONS[to].fromBits as Operation;
  if (!isFloat(from)) return (a) => wrap(Number(a));
  const limit = to === 'i32' ? 2 ** 31 : 2 ** 32;
  const most = LAST_BELOW[from]?.(limit) ?? limit - 1;
  const least = to === 'u32' ? 0 : from === 'f16' ? -most : -limit;
  return (a) => wrap(Math.max(least, Math.min(a, most)));
}

/** `name` is an operator, a built-in function, or a type to convert to; `kind` is that of the first operand. */
export function scalarOperation(name: string, kind: ScalarKind): ((...args: number[]) => number) | undefined {
  return Object.hasOwn(OPERATIONS, name) ? conversion(name as ScalarKind, kind) : OPERATIONS[kind][name];
}
