// A singular matrix's null space, as the caller declares it, and solves that keep out of it.
import type { SortedCsrMatrix } from '@trefoil/core';
import { invalidArgument, type Pausable, refusal } from '@trefoil/core/internal';
import { largest } from './reference/vectors.js';
import type { Method, Settings } from './settings.js';
import type { NullSpace, Solution } from './types.js';
import { checkVector, dot } from './vectors.js';

/** Takes a vector's part in the null space out of it, in place. */
export type Projection = (vector: Float64Array) => void;

/** What must be left of a vector, once those before it are taken out. With less, rounding would set its direction. */
const LEAST_INDEPENDENT_SHARE = 2 ** -26;

/** For each row, the least row of its connected component. */
function componentsOf({ rowCount, rowOffsets, columns, values }: SortedCsrMatrix): Uint32Array {
  const parents = new Uint32Array(rowCount).map((_, row) => row);
  const rootOf = (start: number): number => {
    let row = start;
    for (; parents[row] !== row; row = parents[row]) parents[row] = parents[parents[row]];
    return row;
  };
  for (let row = 0; row < rowCount; row++) {
    for (let k = rowOffsets[row]; k < rowOffsets[row + 1]; k++) {
      if (values[k] === 0) continue;
      const [own, other] = [rootOf(row), rootOf(columns[k])];
      parents[Math.max(own, other)] = Math.min(own, other);
    }
  }
  return parents.map(rootOf);
}

function withoutMeans(components: Uint32Array): Projection {
  const counts = new Uint32Array(components.length);
  for (const component of components) counts[component]++;
  return (vector) => {
    const means = new Float64Array(vector.length);
    for (let i = 0; i < vector.length; i++) means[components[i]] += vector[i] / counts[components[i]];
    for (let i = 0; i < vector.length; i++) vector[i] -= means[components[i]];
  };
}

/** `basis` is orthonormal. */
function withoutParts(basis: readonly Float64Array[]): Projection {
  return (vector) => {
    for (const unit of basis) {
      const part = dot(unit, vector);
      for (let i = 0; i < vector.length; i++) vector[i] -= part * unit[i];
    }
  };
}

/** The second time takes out the first one's rounding errors, which matter where little is left. */
function twice(project: Projection): Projection {
  return (vector) => {
    project(vector);
    project(vector);
  };
}

/** The largest element of `vector` is 1, and `share` is how far the matrix's entries are trusted. */
function checkIsNull(name: string, vector: Float64Array, matrix: SortedCsrMatrix, share: number): void {
  const { rowCount, rowOffsets, columns, values } = matrix;
  for (let row = 0; row < rowCount; row++) {
    let [product, magnitude] = [0, 0];
    for (let k = rowOffsets[row]; k < rowOffsets[row + 1]; k++) {
      product += values[k] * vector[columns[k]];
      magnitude += Math.abs(values[k]);
    }
    if (Math.abs(product) > share * magnitude)
      throw refusal(`${name} is not in the matrix's null space: row ${row} times it is ${product}, not 0`);
  }
}

/** A function has no `matrix`, so its null space is taken on trust, and its constants are those of one component. */
export function checkNullSpace(
  given: NullSpace | undefined,
  size: number,
  matrix?: SortedCsrMatrix,
  share = 0,
): Projection | undefined {
  if (given === undefined) return undefined;
  if (given === 'constants') {
    if (matrix) checkIsNull('a vector of ones', new Float64Array(size).fill(1), matrix, share);
    return twice(withoutMeans(matrix ? componentsOf(matrix) : new Uint32Array(size)));
  }
  if (!Array.isArray(given) || typeof given[0] === 'number')
    throw invalidArgument('nullSpace', given, "'constants', or an array of vectors");

  const basis: Float64Array[] = [];
  const project = twice(withoutParts(basis));
  for (const [index, own] of given.entries()) {
    const name = `nullSpace[${index}]`;
    const checked = checkVector(name, own, size);
    const scale = largest(checked) || 1;
    const vector = checked.map((element) => element / scale);
    if (matrix) checkIsNull(name, vector, matrix, share);
    const whole = Math.sqrt(dot(vector, vector));
    project(vector);
    const left = Math.sqrt(dot(vector, vector));
    if (!(left > LEAST_INDEPENDENT_SHARE * whole))
      throw refusal(`${name} is zero, or a combination of the vectors before it`);
    basis.push(vector.map((element) => element / left));
  }
  return project;
}

export function* solveOutside(
  project: Projection | undefined,
  method: Method,
  settings: Settings,
): Pausable<Solution> {
  if (!project) return yield* method.solve(settings);
  const [b, x0] = [settings.b.slice(), settings.x0?.slice()];
  project(b);
  if (x0) project(x0);
  const { x, reason, iterations, history } = yield* method.solve({ ...settings, b, x0 });
  project(x);
  // The verdict must be of the x that is returned, which a solve of no iterations measures.
  const measured = yield* method.solve({ ...settings, b, x0: x, maxIterations: 0 });
  history[iterations] = measured.relativeResidual;
  const failure = reason === 'converged' ? 'stagnated' : reason;
  return { ...measured, reason: measured.converged ? 'converged' : failure, iterations, history };
}
