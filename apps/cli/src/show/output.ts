import { stderr, stdout } from 'node:process';

/** A log gets no more progress than this. */
const PROGRESS_INTERVAL_MS = 5000;

let hasProgressLine = false;
let lastProgress = 0;

function clearProgress(): void {
  if (hasProgressLine) stderr.write('\r\x1b[K');
  hasProgressLine = false;
}

/** Names and cells come from users' files, and must not steer the terminal. */
function printable(line: string): string {
  return line.replace(/\s*\n\s*/g, ' ').replace(/\p{Cc}/gu, '\ufffd');
}

export function print(...lines: string[]): void {
  clearProgress();
  for (const line of lines) stdout.write(`${printable(line)}\n`);
}

/** One line on stderr. */
export function note(line: string): void {
  clearProgress();
  stderr.write(`trefoil: ${printable(line)}\n`);
}

/** Lines on stderr, as they are. */
export function printDiagnostics(lines: readonly string[]): void {
  clearProgress();
  for (const line of lines) stderr.write(`${printable(line)}\n`);
}

/** For what must not be overlooked among other output. */
export function warnLoudly(lines: readonly string[]): void {
  const rule = '!'.repeat(78);
  printDiagnostics(['', rule, ...lines.map((line) => `!! ${line}`), rule, '']);
}

export function progress(message: string): void {
  if (stderr.isTTY) {
    clearProgress();
    stderr.write(message.slice(0, (stderr.columns || 80) - 1));
    hasProgressLine = true;
  } else if (performance.now() - lastProgress > PROGRESS_INTERVAL_MS) {
    lastProgress = performance.now();
    note(message);
  }
}

/** JSON has no bigint, NaN or infinity, so those are strings. Controls that JSON allows are escaped too. */
export function jsonText(fields: object): string {
  const asJson = (_: string, value: unknown): unknown =>
    typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value))
      ? String(value)
      : value;
  const escaped = (control: string): string => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(fields, asJson, 2).replace(/[\u007f-\u009f\p{Bidi_Control}]/gu, escaped)}\n`;
}

export function printJson(fields: object): void {
  clearProgress();
  stdout.write(jsonText(fields));
}

/** Lines with their columns aligned. */
export function align(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  }
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]))
      .join('  ')
      .trimEnd(),
  );
}

/** As `String`, but with the sign of −0. */
export function showNumber(value: number | bigint): string {
  return Object.is(value, -0) ? '-0' : String(value);
}

export const SHOWN_VALUES = 10;

/** A colon and the first few of `count` values, or nothing if there are none. */
export function showFirst(values: ArrayLike<number | bigint>, count: number = values.length): string {
  const first = Array.from({ length: Math.min(count, SHOWN_VALUES) }, (_, i) => showNumber(values[i]));
  return count === 0 ? '' : `: ${first.join(', ')}${count > SHOWN_VALUES ? ', …' : ''}`;
}
