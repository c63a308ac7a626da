// One column of text. Where its top leaves a question open that the rest may settle, a file is read whole after all.
import { readFile } from 'node:fs/promises';
import { TrefoilError } from '@trefoil/core';
import { checkTableLimit, type ExactColumn, readExactColumnChunks, readTable } from '@trefoil/formats';
import { type ColumnFlags, tableOptionsOf } from '../files/data-file.js';
import type { Input } from './input.js';

function mayBeSettledWhole(error: unknown, { file }: Input): boolean {
  if (!file || !(error instanceof TrefoilError) || !['ambiguous-file', 'limit-exceeded'].includes(error.code))
    return false;
  try {
    checkTableLimit(file.size);
    return true;
  } catch {
    return false;
  }
}

export function dtypeOfColumn({ values }: ExactColumn): 'float64' | 'int64' | 'uint64' {
  return values instanceof Float64Array ? 'float64' : values instanceof BigInt64Array ? 'int64' : 'uint64';
}

/** `notes` gets what the reader set aside or assumed. */
export async function* columnOf(
  path: string,
  input: Input,
  flags: ColumnFlags,
  notes: string[],
): AsyncGenerator<ExactColumn, void> {
  const [form, missing] = [tableOptionsOf(flags), flags.skipNan ? 'nan' : 'error'] as const;
  const onNote = (note: string): void => void notes.push(note);
  const { column } = flags;
  let { dtype } = flags;
  let given = 0;
  try {
    for await (const piece of readExactColumnChunks(input.chunks, {
      ...form,
      column,
      missing,
      dtype,
      onNote,
    })) {
      given += piece.values.length;
      dtype = dtypeOfColumn(piece);
      yield piece;
    }
  } catch (error) {
    if (!mayBeSettledWhole(error, input)) throw error;
    const table = readTable(await readFile(path), form);
    const { values, lines, gaps } = table.exactColumn(column, { missing, dtype });
    notes.splice(0, notes.length, ...table.notes);
    yield { values: values.subarray(given), lines: lines.subarray(given), gaps: gaps?.subarray(given) };
  }
}
