import { solve } from '@trefoil/conjugate-gradient/reference';
import { messageOf } from '@trefoil/core';
import { readMatrixMarket } from '@trefoil/formats';
import { namingFile } from '../../file-errors.js';
import type { Tell } from '../../tasks/protocol.js';
import { poissonSystem } from './poisson.js';
import type { Plate, System } from './system.js';

/** The library counts from 0, and Matrix Market from 1. */
function inFileTerms(message: string): string {
  return message
    .replace(
      /row (\d+), column (\d+) \(counted from 0\)/,
      (_, row, column) => `row ${+row + 1}, column ${+column + 1}`,
    )
    .replace(/but values\[\d+\] must/, 'but must');
}

async function readSystem(file: File): Promise<System> {
  const { notes, ...matrix } = await readMatrixMarket(file.stream());
  const b = new Float64Array(matrix.rowCount).fill(1);
  try {
    // The solver's own checks, now, so that a matrix it refuses does not replace the one on show.
    solve(matrix, b, { maxIterations: 0, preconditioner: 'none' });
  } catch (cause) {
    throw new Error(inFileTerms(messageOf(cause)), { cause });
  }
  return { name: file.name, matrix, b, notes: ['b is all ones', ...notes] };
}

export async function loadSystem(
  { file, ...plate }: Plate & { file?: File },
  tell: Tell<{ system: System }>,
): Promise<void> {
  tell.result({ system: file ? await namingFile(file, () => readSystem(file)) : poissonSystem(plate) });
}
