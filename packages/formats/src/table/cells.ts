// What a cell that is not a number may be instead.
import { isNumber } from './numbers.js';
import type { Grid } from './types.js';

const MISSING = /^(?:|n\.?a\.?|n\/a|<na>|null|none|nil|missing|unknown|\\N|[.?]|[-\u2013\u2014]+)$/i;
/** #N/A, #DIV/0!, #NAME? and their translations. */
const SPREADSHEET_ERROR = /^#(?:N\/[AD]|NV|[\p{Lu}/0¡¿]+[!?])$/u;
/** A digit before any letter, a letter typed for a digit, or a word before an amount. */
const DAMAGED = /^[^\p{L}\p{Nd}]*\p{Nd}|^[OoIl]\d*[.,]\d|^[A-Z]{3} \d|^\S+ -?\d+[.,]\d+$/u;
/** Hex, or one number with a short prefix or unit. Dates and times are neither. */
const AMOUNT = /^0x[\da-f]+$|^(?:[A-Z]{3} |[^\p{L}\d#]{0,3})\d+(?:[.,]\d+)*\s?[^\d\s]{0,4}$/iu;

export function isMissing(cell: string): boolean {
  return MISSING.test(cell) || SPREADSHEET_ERROR.test(cell);
}

/** A number, or something meant as one: 12kg, $5, 1O, a date. */
export function isValue(cell: string): boolean {
  return isNumber(cell) || DAMAGED.test(cell);
}

/** Text that can only be a name or a word. */
export function isLabel(cell: string): boolean {
  return !isMissing(cell) && !isValue(cell);
}

export function isAmount(cell: string): boolean {
  return AMOUNT.test(cell);
}

export function someCell(grid: Grid, column: number, holds: (cell: string) => boolean): boolean {
  for (let row = 0; row < grid.rowCount; row++) if (holds(grid.cell(row, column))) return true;
  return false;
}
