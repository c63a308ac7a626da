// Operators and built-in functions on whole values, in terms of those on scalars.
import { leavesOf, type NumericType, type ScalarKind, scalarCountOf, type Type } from './types.js';

/** What does the scalar steps: a calculator, or a writer of code. */
export interface Machine<Scalar> {
  literal(value: number): Scalar;
  /** As `scalarOperation`. */
  apply(name: string, kind: ScalarKind, ...args: Scalar[]): Scalar;
}

const range = (length: number): number[] => Array.from({ length }, (_, i) => i);

/** Arithmetic on lists of one kind of scalar. A list of one stands for as many as the others have. */
class Vectors<S> {
  readonly #machine: Machine<S>;
  readonly #kind: ScalarKind;

  constructor(machine: Machine<S>, kind: ScalarKind) {
    this.#machine = machine;
    this.#kind = kind;
  }

  as(kind: ScalarKind): Vectors<S> {
    return new Vectors(this.#machine, kind);
  }

  each(name: string, ...args: (S[] | number)[]): S[] {
    const lists = args.map((arg) => (typeof arg === 'number' ? [this.#machine.literal(arg)] : arg));
    return range(Math.max(...lists.map(({ length }) => length))).map((i) =>
      this.#machine.apply(name, this.#kind, ...lists.map((list) => list[list.length > 1 ? i : 0])),
    );
  }

  reduce(name: string, list: S[]): S[] {
    return [list.reduce((a, b) => this.#machine.apply(name, this.#kind, a, b))];
  }

  dot(a: S[], b: S[]): S[] {
    return this.reduce('+', this.each('*', a, b));
  }

  length(a: S[]): S[] {
    return a.length === 1 ? this.each('abs', a) : this.each('sqrt', this.dot(a, a));
  }

  clamp(a: S[], low: S[] | number, high: S[] | number): S[] {
    return this.each('min', this.each('max', a, low), high);
  }

  /** Along the first column. */
  determinant(columns: S[][]): S[] {
    if (columns.length === 1) return columns[0];
    const minor = (row: number): S[][] => columns.slice(1).map((column) => column.toSpliced(row, 1));
    return columns[0]
      .map((entry, row) => this.each('*', [entry], this.determinant(minor(row))))
      .reduce((sum, term, row) => this.each(row % 2 ? '-' : '+', sum, term));
  }

  /** The low bits of each, side by side in a u32. */
  pack(fields: S[]): S[] {
    const [words, width] = [this.as('u32'), 32 / fields.length];
    const low = words.each('&', fields, 2 ** width - 1);
    return words.reduce(
      '|',
      low.flatMap((field, i) => words.each('<<', [field], i * width)),
    );
  }

  /** The reverse, with signs if this is for i32. */
  unpack(word: S[], count: number): S[] {
    const own = this.each('fromBits', word);
    return range(count).flatMap((i) => this.each('extractBits', own, (32 * i) / count, 32 / count));
  }
}

type Composite = <S>(v: Vectors<S>, ...args: S[][]) => S[];

function packNormalised(count: number, isSigned: boolean): Composite {
  const most = 2 ** (32 / count - (isSigned ? 1 : 0)) - 1;
  return (v, a) => {
    const scaled = v.each('*', v.clamp(a, isSigned ? -1 : 0, 1), most);
    return v.pack(v.each('i32', v.each('floor', v.each('+', scaled, 0.5))));
  };
}

function unpackNormalised(count: number, isSigned: boolean): Composite {
  const [kind, most] = [isSigned ? 'i32' : 'u32', 2 ** (32 / count - (isSigned ? 1 : 0)) - 1] as const;
  return (v, a) => {
    const fields = v.as(kind).each('f32', v.as(kind).unpack(a, count));
    return v.as('f32').each('max', v.as('f32').each('/', fields, most), -1);
  };
}

const COMPOSITES: Readonly<Record<string, Composite | undefined>> = {
  all: (v, a) => v.reduce('&', a),
  any: (v, a) => v.reduce('|', a),
  clamp: (v, a, low, high) => v.clamp(a, low, high),
  saturate: (v, a) => v.clamp(a, 0, 1),
  dot: (v, a, b) => v.dot(a, b),
  length: (v, a) => v.length(a),
  distance: (v, a, b) => v.length(v.each('-', a, b)),
  normalize: (v, a) => v.each('/', a, v.length(a)),
  mix: (v, a, b, t) => v.each('+', v.each('*', a, v.each('-', 1, t)), v.each('*', b, t)),
  cross: (v, [ax, ay, az], [bx, by, bz]) =>
    v.each('-', v.each('*', [ay, az, ax], [bz, bx, by]), v.each('*', [az, ax, ay], [by, bz, bx])),
  faceForward: (v, a, b, c) => v.each('select', v.each('negate', a), a, v.each('<', v.dot(b, c), 0)),
  reflect: (v, a, normal) => v.each('-', a, v.each('*', v.each('*', 2, v.dot(normal, a)), normal)),
  refract(v, a, normal, ratio) {
    const cosine = v.dot(normal, a);
    const sineSquared = v.each('-', 1, v.each('*', cosine, cosine));
    const k = v.each('-', 1, v.each('*', v.each('*', ratio, ratio), sineSquared));
    const along = v.each('+', v.each('*', ratio, cosine), v.each('sqrt', k));
    return v.each(
      'select',
      v.each('-', v.each('*', ratio, a), v.each('*', along, normal)),
      0,
      v.each('<', k, 0),
    );
  },
  smoothstep(v, low, high, a) {
    const t = v.clamp(v.each('/', v.each('-', a, low), v.each('-', high, low)), 0, 1);
    return v.each('*', v.each('*', t, t), v.each('-', 3, v.each('*', 2, t)));
  },
  frexp: (v, a) => [...v.each('fraction', a), ...v.each('exponent', a)],
  modf: (v, a) => [...v.each('-', a, v.each('trunc', a)), ...v.each('trunc', a)],
  dot4U8Packed: (v, a, b) => v.dot(v.unpack(a, 4), v.unpack(b, 4)),
  dot4I8Packed: (v, a, b) => v.as('i32').dot(v.as('i32').unpack(a, 4), v.as('i32').unpack(b, 4)),
  pack4xI8: (v, a) => v.pack(a),
  pack4xU8: (v, a) => v.pack(a),
  pack4xI8Clamp: (v, a) => v.pack(v.clamp(a, -128, 127)),
  pack4xU8Clamp: (v, a) => v.pack(v.clamp(a, 0, 255)),
  pack4x8snorm: packNormalised(4, true),
  pack4x8unorm: packNormalised(4, false),
  pack2x16snorm: packNormalised(2, true),
  pack2x16unorm: packNormalised(2, false),
  pack2x16float: (v, a) => v.pack(v.as('f16').each('toBits', v.each('f16', a))),
  unpack4xI8: (v, a) => v.as('i32').unpack(a, 4),
  unpack4xU8: (v, a) => v.unpack(a, 4),
  unpack4x8snorm: unpackNormalised(4, true),
  unpack4x8unorm: unpackNormalised(4, false),
  unpack2x16snorm: unpackNormalised(2, true),
  unpack2x16unorm: unpackNormalised(2, false),
  unpack2x16float: (v, a) => v.as('f16').each('f32', v.as('f16').each('fromBits', v.unpack(a, 2))),
};

function inRuns<S>(list: S[], length: number): S[][] {
  return range(list.length / length).map((i) => list.slice(i * length, (i + 1) * length));
}

function transposed<S>(columns: S[][]): S[][] {
  return columns[0].map((_, row) => columns.map((column) => column[row]));
}

function bitcast<S>(v: Vectors<S>, from: ScalarKind, to: ScalarKind, a: S[]): S[] {
  if (from === to) return a;
  const bits = v.each('toBits', a);
  const words = from === 'f16' ? inRuns(bits, 2).flatMap((pair) => v.pack(pair)) : bits;
  return v
    .as(to)
    .each('fromBits', to === 'f16' ? words.flatMap((own) => v.as('u32').unpack([own], 2)) : words);
}

/** The scalars of an `operation` expression, from those of its arguments. */
export function compute<Scalar>(
  machine: Machine<Scalar>,
  { name, type, args: operands }: { name: string; type: Type; args: readonly { type: Type }[] },
  args: Scalar[][],
): Scalar[] {
  if (name === 'construct') {
    const parts = args.flat();
    return parts.length > 1 ? parts : new Array(scalarCountOf(type)).fill(parts[0] ?? machine.literal(0));
  }
  const [first, second] = operands.map((operand) => leavesOf(operand.type)[0]);
  const [v, [a, b], result] = [new Vectors(machine, first.scalar), args, leavesOf(type)[0]];
  if (name === 'convert') return v.each(result.scalar, a);
  if (name === 'bitcast') return bitcast(v, first.scalar, result.scalar, a);
  if (name === 'transpose') return transposed(inRuns(a, first.rows)).flat();
  if (name === 'determinant') return v.determinant(inRuns(a, first.rows));
  if (name === '*' && isMatrixProduct(first, second)) {
    const rows = first.kind === 'matrix' ? transposed(inRuns(a, first.rows)) : [a];
    return inRuns(b, second.rows).flatMap((column) => rows.flatMap((row) => v.dot(row, column)));
  }
  return COMPOSITES[name]?.(v, ...args) ?? v.each(name, ...args);
}

export function isMatrixProduct({ kind: left }: NumericType, { kind: right }: NumericType): boolean {
  return (left === 'matrix' || right === 'matrix') && left !== 'scalar' && right !== 'scalar';
}
