import { MAX_COUNT, type SortedCsrMatrix } from '@trefoil/core';
import { checkInteger, invalidArgument } from '@trefoil/core/internal';
import {
  boundarySizes,
  type Contract,
  createRandom,
  defineContract,
  type NamedCase,
  seeds,
} from '@trefoil/oracle';
import fc from 'fast-check';
import type { Solution } from '../types.js';
import { judgePort, judgeProduct, judgeSolution, type PortInput } from './judge.js';
import { generateMatrix, MATRIX_SHAPES, type MatrixOptions, type MatrixShape } from './matrices.js';
import { productOf } from './truth.js';

export interface SystemOptions {
  /** The most rows to try. By default random inputs have up to 3,000, and one case 70,001. */
  maxSize?: number;
  maxCondition?: number;
  shapes?: readonly MatrixShape[];
}

export interface SolveInput extends SortedCsrMatrix {
  b: Float64Array;
  tolerance: number;
}

const RIGHT_SIDES = ['random', 'product', 'ones', 'one element', 'zero'] as const;

/** What an input is made from. */
interface Draw extends MatrixOptions {
  rhs: (typeof RIGHT_SIDES)[number];
  /** Powers of two for A and for b. */
  exponents: readonly [number, number];
  tolerance: number;
}

const MAX_RANDOM_SIZE = 3000;

function oneOf<Choice>(choices: readonly Choice[]): fc.Arbitrary<Choice> {
  return fc.noBias(fc.constantFrom(...choices));
}

function systemOf(draw: Draw): SolveInput {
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

function domainOf<Input>(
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

/** The contract of `solve`: it converges on systems of any scale, by default of condition up to 1e5, and says nothing untrue. */
export function createSolveContract(options: SystemOptions = {}): Contract<SolveInput, Solution> {
  return defineContract({
    name: 'solve',
    ...domainOf({ maxCondition: 1e5, ...options }, [0, 0, -400, 400, 61], [1e-8, 1e-8, 1e-3], systemOf),
    judge: (input, solution) => [
      ...judgeSolution(input, input.b, input.tolerance, solution),
      ...(solution.converged
        ? []
        : [
            {
              message: `the solve ended with ${solution.reason}, at ${solution.relativeResidual}`,
              output: 'converged',
            },
          ]),
    ],
  });
}

/** The contract of `spmv`. `x` has f32's values if the format is that. */
export function createSpmvContract(
  format: 'f32' | 'f64',
  options: SystemOptions = {},
): Contract<SortedCsrMatrix & { x: Float64Array }, { y: Float32Array | Float64Array }> {
  // The last rows are left out, and the rest made unsymmetric.
  const build = (draw: Draw): SortedCsrMatrix & { x: Float64Array } => {
    const { b, rowOffsets, columns, values, columnCount } = systemOf(draw);
    const rowCount = draw.mixesSigns ? Math.ceil(0.7 * columnCount) : columnCount;
    const length = rowOffsets[rowCount];
    return {
      rowCount,
      columnCount,
      rowOffsets: rowOffsets.slice(0, rowCount + 1),
      columns: columns.slice(0, length),
      values: values.slice(0, length).map((value, k) => value * (1 + (k % 3))),
      x: format === 'f32' ? b.map(Math.fround) : b,
    };
  };
  return defineContract({
    name: `spmv of ${format}`,
    ...domainOf({ maxCondition: 100, ...options }, [0, -20, 20], [0], build),
    judge: (input, { y }) => judgeProduct(input, input.x, y, format),
  });
}

/** Twice what Chebyshev's bound gives in exact arithmetic, since rounding delays convergence. */
function enoughIterations({ condition, tolerance }: Draw): number {
  return Math.ceil(Math.sqrt(condition) * Math.log((2 * Math.sqrt(condition)) / tolerance)) + 2;
}

/** The contract for ports of CG in f32. Conditions stay low, by default up to 100, so that f32's floor hides little. */
export function createCgContract(options: SystemOptions = {}): Contract<PortInput, { x: Float32Array }> {
  const build = (draw: Draw): PortInput => {
    const { rowOffsets, columns, values, b, tolerance } = systemOf(draw);
    return {
      rowOffsets,
      columns,
      values: Float32Array.from(values),
      b: Float32Array.from(b),
      tolerance,
      maxIterations: enoughIterations(draw),
    };
  };
  return defineContract({
    name: 'cg',
    ...domainOf({ maxCondition: 100, ...options }, [0, 0, -10, 10], [1e-5, 1e-3], build),
    judge: (input, { x }) => judgePort(input, x),
  });
}

export const cgContract: Contract<PortInput, { x: Float32Array }> = createCgContract();
