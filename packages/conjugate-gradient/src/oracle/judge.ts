import { F32_ROUNDOFF, F64_ROUNDOFF, gamma, show } from '@trefoil/core';
import { tagOf } from '@trefoil/core/internal';
import type { Failure } from '@trefoil/oracle';
import type { Solution } from '../types.js';
import {
  diagonalEntries,
  lengthOf,
  longestRow,
  magnitudeOf,
  normOf,
  productOf,
  type Rows,
  residualOf,
  rowsInPlay,
  textbookIterate,
} from './truth.js';

function judgeVector(output: string, className: string, length: number, got: unknown): Failure[] {
  const vector = got as Float64Array;
  if (tagOf(got) !== className || vector.length !== length) {
    const size = ArrayBuffer.isView(got) ? ` of ${vector.length} elements` : '';
    return [
      { message: `${output} is ${show(got)}${size}, but must be a ${className} of ${length}`, output, got },
    ];
  }
  const index = vector.findIndex((element) => !Number.isFinite(element));
  return index < 0
    ? []
    : [
        {
          message: `${output}[${index}] is ${vector[index]}, but must be finite`,
          output,
          index,
          got: vector[index],
        },
      ];
}

/** The ratio of diagonal entries from which a solver may ask for more than the tolerance. */
const UNEVEN = 32;

/** Whether some rows are so large that a small relative residual may say nothing of the others. */
function canHideRows(matrix: Rows): boolean {
  const diagonal = diagonalEntries(matrix);
  const least = diagonal.reduce((own, entry) => Math.min(own, entry), Number.POSITIVE_INFINITY);
  return diagonal.some((entry) => entry > UNEVEN * least);
}

/** Whether a solution tells the truth about itself. It need not have converged. */
export function judgeSolution(
  matrix: Rows,
  b: ArrayLike<number>,
  tolerance: number,
  solution: Solution,
): Failure[] {
  const { x, converged, reason, iterations, relativeResidual, history } = solution;
  const misshapen = judgeVector('x', 'Float64Array', b.length, x);
  if (misshapen.length > 0) return misshapen;

  const { length, error } = residualOf(matrix, b, x);
  const bLength = lengthOf(b);
  // Both this evaluation and the solver's may be off by `error`.
  const [truth, allowed] = bLength === 0 ? [length, 0] : [length / bLength, (2 * error) / bLength];
  const failures: Failure[] = [];
  const require = (output: string, holds: boolean, message: string): void => {
    if (!holds) failures.push({ message, output, got: solution[output as keyof Solution] });
  };
  require('relativeResidual', Math.abs(relativeResidual - truth) <=
    allowed, `relativeResidual is ${relativeResidual}, but that of x is ${truth}`);
  const isMet = relativeResidual <= tolerance;
  const isJustified = converged === isMet || (converged === false && canHideRows(matrix));
  require('converged', isJustified, `converged is ${converged} at a relative residual of ${relativeResidual} and a tolerance of ${tolerance}`);
  require('reason', converged ===
    (reason === 'converged'), `reason is ${show(reason)}, but converged is ${converged}`);
  require('history', history?.length ===
    iterations + 1, `history has ${history?.length} entries for ${iterations} iterations`);
  return failures;
}

/** Each row within γ(length) |A| |x| of the truth. Terms below the format's least normal number may be flushed. */
export function judgeProduct(
  matrix: Rows,
  x: ArrayLike<number>,
  y: unknown,
  format: 'f32' | 'f64' = 'f64',
): Failure[] {
  const { rowOffsets } = matrix;
  const misshapen = judgeVector(
    'y',
    format === 'f32' ? 'Float32Array' : 'Float64Array',
    rowOffsets.length - 1,
    y,
  );
  if (misshapen.length > 0) return misshapen;
  const [roundoff, least] = format === 'f32' ? [F32_ROUNDOFF, 2 ** -126] : [F64_ROUNDOFF, 2 ** -1022];
  const magnitudes = magnitudeOf(matrix, x);
  for (const [index, expected] of productOf(matrix, x).entries()) {
    const length = rowOffsets[index + 1] - rowOffsets[index];
    // One more rounding for an entry that is stored in the format, and the truth's own.
    const allowed =
      (gamma(length + 1, roundoff) + gamma(length, F64_ROUNDOFF)) * magnitudes[index] + 2 * length * least;
    const got = (y as Float64Array)[index];
    if (Math.abs(got - expected) > allowed) {
      return [
        {
          message: `y[${index}] is ${got}, but must be within ${allowed} of ${expected}`,
          output: 'y',
          index,
          expected,
          got,
          allowed,
        },
      ];
    }
  }
  return [];
}

/** How far the true residual of CG in f32 can be from its updated one after `iterations`. See docs/accuracy.md. */
export function f32Floor(matrix: Rows, solutionLength: number, iterations: number): number {
  const diagonal = diagonalEntries(matrix);
  if (diagonal.length === 0) return 0;
  let [least, most] = [diagonal[0], diagonal[0]];
  for (let row = 1; row < diagonal.length; row++) {
    least = Math.min(least, diagonal[row]);
    most = Math.max(most, diagonal[row]);
  }
  const roundings = 2 * iterations + (longestRow(matrix) + 2) * Math.sqrt(iterations);
  return gamma(roundings, F32_ROUNDOFF) * normOf(matrix) * solutionLength * Math.sqrt(most / least);
}

export interface PortInput extends Rows {
  values: Float32Array;
  b: Float32Array;
  tolerance: number;
  maxIterations: number;
}

export interface Allowance {
  /** The system from row `first` on. Before that the solution is 0, which any arithmetic gives exactly. */
  first: number;
  inPlay: Rows & { b: Float32Array };
  /** Of the rows in play. */
  solution: Float64Array;
  /** The most that |b − Ax| may be. */
  allowed: number;
}

/** The floor is in terms of the true solution, or a port could raise it with a huge x. */
export function allowanceOf(input: PortInput): Allowance {
  const { tolerance, maxIterations } = input;
  const { first, matrix } = rowsInPlay(input, input.b);
  const b = input.b.subarray(first);
  const solution = textbookIterate(matrix, b, maxIterations);
  // The port's own norms of r and b are sums of n squares in f32.
  const goal = tolerance * lengthOf(b) * (1 + gamma(b.length + 2, F32_ROUNDOFF));
  return {
    first,
    inPlay: { ...matrix, b },
    solution,
    allowed: goal + f32Floor(matrix, lengthOf(solution), maxIterations),
  };
}

/** The part of a system and its x that can have a residual. The largest systems are mostly idle rows. */
export function withoutIdleRows(
  input: PortInput,
  x: Float32Array,
  { first, inPlay }: Allowance,
): [Allowance['inPlay'], Float32Array] {
  for (let row = 0; row < first; row++) if (x[row] !== 0) return [input, x];
  return [inPlay, x.subarray(first)];
}

export function judgePort(input: PortInput, x: unknown, allowance = allowanceOf(input)): Failure[] {
  const misshapen = judgeVector('x', 'Float32Array', input.b.length, x);
  if (misshapen.length > 0) return misshapen;
  const [system, own] = withoutIdleRows(input, x as Float32Array, allowance);
  const { b } = system;
  const { length, error } = residualOf(system, b, own);
  const allowed = allowance.allowed + error;
  if (length <= allowed) return [];
  const message = `|b − Ax| is ${length.toPrecision(3)}, but must be at most ${allowed.toPrecision(3)}, where |b| is ${lengthOf(b).toPrecision(3)}`;
  return [{ message, output: 'x', expected: 0, got: length, allowed }];
}
