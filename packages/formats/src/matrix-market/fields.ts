// The full grammar of a line, with its errors. `scan.ts` reads the plain part of it faster.
import { excerpt } from '../excerpt.js';
import { invalidLine } from '../table/messages.js';
import { lossOf, toLiteral } from '../table/numbers.js';
import type { Header } from './types.js';

/** None for a blank line or a comment. */
export function fieldsOf(text: string): string[] {
  return text.split('%', 1)[0].match(/\S+/g) ?? [];
}

/** The format has neither decimal commas nor thousands separators, so 1,234 is no number. */
function literalOf(field: string): string | undefined {
  return /[,'\u2019]/.test(field) ? undefined : toLiteral(field, '.');
}

/** MATLAB and NumPy write a whole number as 1.000e+00 when it shares an array with floats. */
export function parseWhole(name: string, field: string, line: number): number {
  const value = Number(literalOf(field));
  if (!Number.isInteger(value))
    throw invalidLine(line, `the ${name} ${excerpt(field)} is not a whole number`);
  return value;
}

/** Gives the index from 0. */
export function parseIndex(name: 'row' | 'column', field: string, header: Header, line: number): number {
  const { rowCount, columnCount } = header;
  const index = parseWhole(name, field, line);
  if (index < 1) throw invalidLine(line, `${name} ${index}, but indices start at 1`);
  if (index > (name === 'row' ? rowCount : columnCount)) {
    throw invalidLine(line, `${name} ${index} is outside the ${rowCount} × ${columnCount} matrix`);
  }
  return index - 1;
}

export function parseValue(field: string, header: Header, line: number): number {
  const literal = literalOf(field);
  if (literal === undefined) {
    const hint = field.includes(',') ? '; write it with a decimal point and no commas' : '';
    throw invalidLine(line, `the value ${excerpt(field)} is not a number${hint}`);
  }
  const value = Number(literal);
  // Reals are rounded, to 0 if need be. Integers must be exact.
  const loss = header.field === 'integer' || !Number.isFinite(value) ? lossOf(literal, value) : undefined;
  if (loss) throw invalidLine(line, `the value ${excerpt(field)} ${loss}`);
  if (header.field === 'integer' && !Number.isInteger(value)) {
    throw invalidLine(
      line,
      `the value ${excerpt(field)} is not an integer; correct it, or make the banner say real`,
    );
  }
  return value;
}
