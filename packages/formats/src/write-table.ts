import Papa from 'papaparse';

/** What a spreadsheet would run as a formula. A signed number is none. */
const FORMULA = /^(?![-+][\d.]+(e[-+]?\d+)?$)[=+\-@\t\r]/i;

/** Rows as CSV. Text that a spreadsheet would take for a formula gets an apostrophe before it. */
export function writeTable(rows: readonly (readonly (string | number)[])[], delimiter = ','): string {
  return `${Papa.unparse(rows as unknown[][], { delimiter, newline: '\n', escapeFormulae: FORMULA })}\n`;
}
