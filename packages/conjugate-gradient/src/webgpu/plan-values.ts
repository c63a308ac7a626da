// The steps that put new values into a plan's matrix, from a buffer of the caller's.
import { type BufferSpec, buffersOf, type Recipe } from '@trefoil/runtime-webgpu/internal';
import type { Pattern } from '../check-matrix.js';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { arraysOf } from '../host.js';
import type { System } from '../system.js';
import { type DeviceAlgebra, type DeviceMatrix, type Domain, matrixOf } from './algebra.js';

/** Where each of the caller's entries is stored. Storing their numbers shows that, whatever the storage. */
function placesOf({ host, ordering }: System, pattern: Pattern, { stored }: DeviceMatrix): Uint32Array {
  const [numbers, places] = [
    host.room.doubles(pattern.sorted.columns.length),
    host.room.words(pattern.sorted.columns.length),
  ];
  for (let k = 0; k < numbers.length; k++) numbers[k] = k + 1;
  const { values } = stored.repack(
    ordering?.moveValues(numbers, host.room.doubles(numbers.length)) ?? numbers,
  );
  for (let at = 0; at < values.length; at++) if (values[at] > 0) places[values[at] - 1] = at;
  return pattern.places()?.map((place) => places[place]) ?? places;
}

interface Targets
  extends Record<'scales' | 'rowExponents' | 'matrixExponent' | 'scalars' | 'parts', BufferSpec> {
  matrix: DeviceMatrix;
  vectors: Domain;
  /** A vector that is free between solves. */
  roots: BufferSpec;
}

/** `centred` are the scales that the plan begins with. */
export function valuesRecipe(
  algebra: DeviceAlgebra,
  system: System,
  pattern: Pattern,
  centred: Float64Array,
  targets: Targets,
): Recipe {
  const { matrix, vectors, roots, scales, rowExponents, matrixExponent, scalars, parts } = targets;
  const IS_JACOBI = system.preconditioner === 'jacobi';
  // Multigrid's sweeps are damped for this bound on the eigenvalues, so new values are scaled to keep it.
  const bound = system.host.loops.eigenvalueBound(
    ...arraysOf(matrixOf(system)),
    system.weights ?? system.scales,
  );
  const { values } = buffersOf({ values: 4 * pattern.given.columns.length });
  const rowOffsets = algebra.copy("the matrix's offsets", pattern.given.rowOffsets, 'u32');
  const columns = algebra.copy("the matrix's columns", pattern.given.columns, 'u32');
  const places = algebra.copy("the entries' places", placesOf(system, pattern, matrix), 'u32');
  const firstScales = algebra.copy('scales', IS_JACOBI ? centred.map(() => 1) : centred, 'f32');
  return {
    inputs: { values },
    outputs: {},
    steps: [
      algebra.step(
        'cg: roots',
        [wgsl.valuesRoots, { IS_JACOBI }],
        vectors,
        { values, rowOffsets, columns, firstScales, roots, parts },
        { productFactor: 1 / bound },
      ),
      algebra.step('cg: scales', [wgsl.valuesScales, { IS_JACOBI }], vectors, {
        roots,
        firstScales,
        scales,
        rowExponents,
        parts,
        matrixExponent,
        scalars,
      }),
      algebra.step('cg: pack', wgsl.valuesPack, vectors, {
        values,
        rowOffsets,
        columns,
        places,
        scales,
        matrixExponent,
        stored: matrix.values,
      }),
    ],
  };
}
