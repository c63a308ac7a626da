// R writes each row's name before its cells, and gives that column no place in the header.
import { isLabel } from './cells.js';
import type { Row } from './records.js';
import { lineAt } from './split.js';

/** With commas between cells, this may be one number and no extra cell. */
const SPLIT_NUMBER = /(?:^|[,\s]|\p{Sc})[^\w,]*\d+(?:[.']\d{3})*,(?:\d+(?![\d.]|[-:/]\d)|\d{3}\.\d)/u;
/** The same, in a table with a cell that shows a decimal point. */
const [THOUSANDS, POINT] = [/(?<![\d.])\d{1,3},\d{3}\b/, /^-?\d+\.(?:\d\d?|\d{4,})$/];

/** The header, if it is one cell short in a way that neither a title nor a number's own comma explains. */
export function shortHeader(rows: Row[], text: string, delimiter: string, isSaid = false): Row | undefined {
  const start = rows.findIndex(({ cells }) => cells.length === rows[rows.length - 1].cells.length);
  const [header, body] = [rows[start - 1], rows.slice(start)];
  if (!header || header.gap > 0 || header.cells.length !== body[0].cells.length - 1) return undefined;
  const names = body.map(({ cells }) => cells[0]);
  const isFull = Math.max(...body.map(({ filled }) => filled)) === header.filled + 1;
  if (!isFull || new Set(names).size < names.length || body[0].cells.every(isLabel)) return undefined;
  // By default R quotes all names, and no number.
  const [top, first] = [lineAt(text, header.line), lineAt(text, body[0].line)];
  if (top[0] === '"' && first[0] === '"' && /\d|NA/.test(first.replace(/"[^"]*"/g, ''))) return header;
  const cut = body.some(({ cells }) => cells.some((cell) => POINT.test(cell))) ? THOUSANDS : SPLIT_NUMBER;
  if (delimiter === ',' && body.every(({ cells }) => cut.test(cells.join()))) return undefined;
  const areRowNames = delimiter !== ' ' || names.every((name, i) => isLabel(name) || name === `${i + 1}`);
  const isEnough = header.filled > 1 || (delimiter !== ' ' && names.every(isLabel));
  const isLikely = areRowNames && isEnough && header.cells.slice(0, header.filled).every(isLabel);
  return !header.spaced && (isSaid || isLikely) ? header : undefined;
}
