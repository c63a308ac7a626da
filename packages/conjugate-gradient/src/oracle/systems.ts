// Random systems, and named cases.
import { MAX_COUNT, type SortedCsrMatrix } from '@trefoil/core';
import { checkInteger, invalidArgument } from '@trefoil/core/internal';
import { boundarySizes, createRandom, type NamedCase, seeds } from '@trefoil/oracle';
import fc from 'fast-check';
import { generateMatrix, MATRIX_SHAPES, type MatrixOptions, type MatrixShape } from './matrices.js';
import { productOf } from './truth.js';

export interface SystemOptions {
  /** The most rows to try. By default random inputs have up to 3,000, and one case 70,001. */
  maxSize?: number | undefined;
  maxCondition?: number | undefined;
  shapes?: readonly MatrixShape[] | undefined;
}

export interface SolveInput extends SortedCsrMatrix {
  b: Float64Array;
  tolerance: number;
}

const RIGHT_SIDES = ['random', 'product', 'ones', 'one element', 'zero'] as const;

/** What an input is made from. */
export interface Draw extends MatrixOptions {
  rhs: (typeof RIGHT_SIDES)[number];
  /** Powers of two for A and for b. */
  exponents: readonly [number, number];
  tolerance: number;
}

const MAX_RANDOM_SIZE = 3000;

function oneOf<Choice>(choices: readonly Choice[]): fc.Arbitrary<Choice> {
  return fc.noBias(fc.constantFrom(...choices));
}

export function systemOf(draw: Draw): SolveInput {
  const { size, rhs, exponents, tolerance } = draw;
  const matrix = generateMatrix(draw);
  const random = createRandom(draw.seed);
  const fills = {
    random: random.normal,
    product: random.normal,
    ones: () => 1,
    'one element': (i: number) => Number(i === size - 1),
    zero: () => 0,
  };
  const drawn = new Float64Array(size).map((_, i) => fills[rhs](i));
  const b = (rhs === 'product' ? productOf(matrix, drawn) : drawn).map(
    (element) => element * 2 ** exponents[1],
  );
  return { ...matrix, values: matrix.values.map((value) => value * 2 ** exponents[0]), b, tolerance };
}

export function domainOf<Input>(
  options: SystemOptions & { maxCondition: number },
  exponents: readonly number[],
  tolerances: readonly number[],
  build: (draw: Draw) => Input,
): { generator: fc.Arbitrary<Input>; cases: NamedCase<Input>[] } {
  const { maxCondition, shapes = MATRIX_SHAPES } = options;
  const maxSize = checkInteger('maxSize', options.maxSize ?? MAX_COUNT, 1, MAX_COUNT);
  if (!(maxCondition >= 2)) throw invalidArgument('maxCondition', maxCondition, 'at least 2');
  const draws = fc.record<Draw>({
    shape: oneOf(shapes),
    size: boundarySizes(1, Math.min(maxSize, MAX_RANDOM_SIZE)),
    condition: oneOf([0.25, 0.5, 0.75, 1].map((power) => maxCondition ** power)),
    seed: seeds(),
    mixesSigns: fc.boolean(),
    rhs: oneOf([...RIGHT_SIDES, 'random', 'product']),
    exponents: fc.tuple(oneOf(exponents), oneOf(exponents)),
    tolerance: oneOf(tolerances),
  });
  const usual: Draw = {
    shape: shapes[0],
    size: 100,
    condition: Math.min(maxCondition, 10),
    seed: 1,
    rhs: 'product',
    exponents: [0, 0],
    tolerance: tolerances[0],
  };
  const named: [string, Partial<Draw>][] = [
    ['one unknown', { size: 1 }],
    ['b = 0', { rhs: 'zero' }],
    ['solved in one step', { shape: 'diagonal', rhs: 'one element' }],
    ['a row with every column', { shape: 'arrow', size: 2500 }],
    // With terms of one sign and few iterations, a lost part of that row stands out from the floor.
    ['a long row whose terms add up', { shape: 'arrow', size: 2500, condition: 2, rhs: 'ones' }],
    ['the worst conditioning', { shape: 'grid', size: 400, condition: maxCondition }],
    ['more rows than 256 workgroups of 256', { shape: 'path', size: 70_001, rhs: 'one element' }],
  ];
  const cases = named
    .map(([name, own]) => ({ name, draw: { ...usual, ...own } }))
    .filter(({ draw }) => shapes.includes(draw.shape) && draw.size <= maxSize)
    .map(({ name, draw }) => ({ name, input: () => build(draw) }));
  return { generator: draws.map(build), cases };
}
