// One column of text. Where its top leaves a question open that the rest may settle, a file is read whole after all.
import { readFile } from 'node:fs/promises';
import { TrefoilError } from '@trefoil/core';
import { checkTableLimit, readColumnChunks, readTable } from '@trefoil/formats';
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

/** `notes` gets what the reader set aside or assumed. */
export async function* columnOf(
  path: string,
  input: Input,
  flags: ColumnFlags,
  notes: string[],
): AsyncGenerator<Float64Array, void> {
  const [form, missing] = [tableOptionsOf(flags), flags.skipNan ? 'nan' : 'error'] as const;
  const onNote = (note: string): void => void notes.push(note);
  let given = 0;
  try {
    for await (const piece of readColumnChunks(input.chunks, {
      ...form,
      column: flags.column,
      missing,
      onNote,
    })) {
      given += piece.length;
      yield piece;
    }
  } catch (error) {
    if (!mayBeSettledWhole(error, input)) throw error;
    const table = readTable(await readFile(path), form);
    const rest = table.column(flags.column, { missing }).subarray(given);
    notes.splice(0, notes.length, ...table.notes);
    yield rest;
  }
}
