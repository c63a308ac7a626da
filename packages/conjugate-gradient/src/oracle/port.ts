// The contract for ports of CG in f32.
import {
  type Comparison,
  type Contract,
  type Dimension,
  defineContract,
  type Failure,
  type Mistake,
  rememberingLast,
} from '@trefoil/oracle';
import { iterateOf } from './iterates.js';
import { allowanceOf, judgePort, type PortInput, withoutIdleRows } from './judge.js';
import { meshSystem, portInputOf } from './port-systems.js';
import { cgProbes } from './probes.js';
import { refuseSystem } from './refuse.js';
import { domainOf, type SystemOptions } from './systems.js';
import { lengthOf, productOf, residualOf } from './truth.js';

type Output = { x: Float32Array };

export interface CgOptions extends SystemOptions {
  /** Also asks for plain CG's own first iterates, with a tolerance of 0. Preconditioned CG and other solvers then fail. */
  iterates?: boolean | undefined;
}

/** Rows go with their columns. What is left is positive definite and no worse conditioned, so `maxIterations` stays enough. */
const ROWS: Dimension<PortInput> = {
  of: ({ b }) => b.length,
  cut(input, start, count) {
    const isKept = (index: number): boolean => index < start || index >= start + count;
    const rowOffsets = new Uint32Array(input.rowOffsets.length - count);
    const [columns, values] = [input.columns.slice(), input.values.slice()];
    const b = new Float32Array(rowOffsets.length - 1);
    let length = 0;
    for (let row = 0; row < b.length; rowOffsets[++row] = length) {
      const old = row < start ? row : row + count;
      b[row] = input.b[old];
      for (let k = input.rowOffsets[old]; k < input.rowOffsets[old + 1]; k++) {
        const column = input.columns[k];
        if (!isKept(column)) continue;
        columns[length] = column < start ? column : column - count;
        values[length++] = input.values[k];
      }
    }
    return { ...input, rowOffsets, columns: columns.slice(0, length), values: values.slice(0, length), b };
  },
  least: 0,
  usual: 256,
};

function mistakesOf(): Mistake<PortInput, Output>[] {
  const of = (
    pattern: string,
    matches: (residual: number, input: PortInput) => boolean,
  ): Mistake<PortInput, Output> => ({
    pattern,
    isSymptom: true,
    matches: (input, { x }) => input.tolerance > 0 && matches(residualOf(input, input.b, x).length, input),
  });
  return [
    {
      pattern: 'x is not finite where b = 0: 0 is divided by 0',
      isSymptom: true,
      matches: ({ b }) => lengthOf(b) === 0,
    },
    of(
      'meets the tolerance taken as absolute, and not as relative to |b|',
      (residual, { tolerance }) => residual <= tolerance,
    ),
    of(
      'stops early: |r|² meets the tolerance, but |r| does not',
      (residual, { b, tolerance }) => residual <= Math.sqrt(tolerance) * lengthOf(b),
    ),
    of('x is no better than its start, 0', (residual, { b }) => residual >= lengthOf(b)),
  ];
}

function judgeIterate(input: PortInput, x: Float32Array): Failure[] {
  const { centre, radius } = iterateOf(input);
  const distance = lengthOf(centre.map((element, i) => element - x[i]));
  if (distance <= radius || !Number.isFinite(radius)) return [];
  const message = `x is ${distance.toPrecision(3)} from plain CG's iterate ${input.maxIterations}, but must be within ${radius.toPrecision(3)}`;
  return [{ message, output: 'x', expected: 0, got: distance, allowed: radius }];
}

/** Random systems have a low condition, by default up to 100, so that f32's floor hides little. A few probes go to 37,000. */
export function createCgContract(options: CgOptions = {}): Contract<PortInput, Output> {
  const remembered = rememberingLast(allowanceOf);
  const asksIterate = ({ tolerance }: PortInput): boolean => Boolean(options.iterates) && tolerance === 0;
  const solutionOf = (input: PortInput): Float64Array => {
    const [whole, { first, solution }] = [new Float64Array(input.b.length), remembered(input)];
    whole.set(solution, first);
    return whole;
  };
  const compare = (input: PortInput, { x }: Output): Comparison => {
    if (!asksIterate(input)) {
      const [system, own] = withoutIdleRows(input, x, remembered(input));
      const name = own.length < x.length ? `Ax from row ${x.length - own.length} on` : 'Ax';
      return {
        name,
        truth: system.b,
        got: productOf(system, own),
        allowed: remembered(input).allowed,
        isNorm: true,
      };
    }
    const { centre, radius } = iterateOf(input);
    return { name: 'x', truth: centre, got: x, allowed: radius, isNorm: true };
  };
  const structure = { type: 'u32', isStructure: true } as const;
  return defineContract<PortInput, Output>({
    name: 'cg',
    signature: {
      inputs: {
        rowOffsets: structure,
        columns: structure,
        values: { ...structure, type: 'f32' },
        b: { type: 'f32' },
      },
      parameters: ['tolerance', 'maxIterations'],
      outputs: { x: { type: 'f32', shape: ({ b }) => [b.length] } },
    },
    dimensions: { rows: ROWS },
    supports: options.maxSize === undefined ? undefined : `rows <= ${options.maxSize}`,
    ...domainOf({ maxCondition: 100, ...options }, [0, 0, -10, 10], [1e-5, 1e-3], portInputOf),
    probes: (seed, isThorough) => cgProbes(options, seed, isThorough),
    typical: meshSystem,
    // Small systems take tens of iterations, and the largest a few.
    work: ({ rows }) => 4 * rows + 64 * Math.min(rows, 2 ** 14),
    refuse: (input) => refuseSystem(input, asksIterate(input) ? undefined : () => solutionOf(input)),
    judge: (input, { x }) =>
      asksIterate(input) ? judgeIterate(input, x) : judgePort(input, x, remembered(input)),
    expect: (input) => ({
      x: { truth: asksIterate(input) ? iterateOf(input).centre : solutionOf(input) },
    }),
    compare,
    mistakes: mistakesOf(),
  });
}

export const cgContract: Contract<PortInput, Output> = createCgContract();
