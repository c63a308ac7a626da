// Finds the delimiter by what it yields: a wrong one leaves numbers stuck to each other or to text.
// Papa Parse's own guess counts cells only, and takes the commas in "1,5;2,5" for delimiters.

import { show } from '@trefoil/core';
import { advice } from '../advice.js';
import { isLabel, isMissing } from './cells.js';
import { ambiguousLine } from './messages.js';
import { currencyOf, isNumber } from './numbers.js';
import { FEWEST_SAMPLE_ROWS, mode, type Row, SAMPLE_ROWS } from './records.js';
import { lineAt, split } from './split.js';
import type { TableOptions } from './types.js';

/** From the least likely to occur inside a cell to the most. */
const CANDIDATES = ['\t', ';', '|', ',', ' '];
/** Excel's way of declaring the delimiter. The line break stays, so that lines keep their numbers. */
export const SEP_LINE: RegExp = /^"?sep=([^\n"#])"?[,;\t ]*(?=\n|$)/i;
const SAMPLE_CHARACTERS = 200_000;
const UNIT_PAIR = /^\S*\d [^\d\s]{1,4}$/u;

interface Trial {
  readonly delimiter: string;
  readonly rows: Row[];
  /** It cuts numbers out of most rows. */
  readonly viable: boolean;
  /** It leaves nothing but numbers in most rows. */
  readonly clean: boolean;
  /** It cuts a line above the numbers into as many names. */
  readonly headed: boolean;
}

function head(text: string): string {
  // A list on one line shows its form long before it ends.
  if (!text.trim().includes('\n')) return text.slice(0, SAMPLE_CHARACTERS);
  let count = 0;
  for (const { index } of text.matchAll(/^(?!# ).+/gm)) {
    count++;
    if (count > SAMPLE_ROWS || (count > FEWEST_SAMPLE_ROWS && index > SAMPLE_CHARACTERS))
      return text.slice(0, index);
  }
  return text;
}

function sampleRows(sample: string, delimiter: string): Row[] {
  const { records, hashed } = split(sample, delimiter);
  const comments = hashed.filter((index) => {
    const [first, ...rest] = records.row(index).cells;
    return rest.length === 0 || !(/^#\S+$/.test(first) || rest.some(isNumber));
  });
  return records.without(new Set(comments)).sample();
}

function attempt(sample: string, delimiter: string): Trial {
  const rows = sampleRows(sample, delimiter);
  // The later rows vote, so that titles do not.
  const withDigits = rows.filter(({ cells }) => cells.some((cell) => /\d/.test(cell)));
  const voters = withDigits.slice(-Math.max(3, withDigits.length >> 1));
  const most = (holds: (row: Row) => boolean): boolean =>
    voters.length > 0 && 2 * voters.filter(holds).length >= voters.length;

  const isData = ({ cells }: Row): boolean => cells.length > 1 && cells.some(isNumber);
  // "1,5 200,5" is two numbers, not three of which the second is 5 200.
  const isBare = (cell: string): boolean => isMissing(cell) || (isNumber(cell) && !cell.includes(' '));
  const width = mode(voters.filter(isData).map(({ filled }) => filled));
  const start = rows.findIndex((row) => isData(row) && row.filled === width);
  return {
    delimiter,
    rows,
    viable: most(isData),
    clean: most((row) => isData(row) && row.cells.every(isBare)),
    headed: rows.slice(0, Math.max(start, 0)).some(({ filled }) => filled === width),
  };
}

function choose(trials: readonly Trial[]): Trial | undefined {
  const viable = trials.filter((trial) => trial.viable);
  if (viable.length === 0) {
    // A table without numbers is still split, so that its errors can name a cell.
    return trials.find(
      ({ delimiter, rows }) =>
        delimiter !== ' ' && rows.length > 0 && rows.slice(-3).every(({ cells }) => cells.length > 1),
    );
  }
  const clean = viable.find((trial) => trial.clean);
  if (clean) return clean;
  const [first] = viable;
  // Commas that leave the top line whole, where another delimiter cuts all lines alike, lie inside cells.
  const isEven = ({ rows }: Trial): boolean =>
    rows.every(({ filled }) => filled > 1 && filled === rows[0].filled);
  const even = first.delimiter === ',' && first.rows[0].filled === 1 && trials.find(isEven);
  if (even && even.delimiter !== ' ') return even;
  const headed = viable.find((trial) => trial.headed) ?? first;
  // Tabs are also spaces, so those two do not disagree.
  if (headed === first || (first.delimiter === '\t' && headed.delimiter === ' ')) return first;
  const { line, cells } = first.rows[first.rows.length - 1];
  throw ambiguousLine(
    line,
    `${show(cells.join(first.delimiter))} could be split at ${show(first.delimiter)} or at ${show(headed.delimiter)}; ${advice.delimiter}`,
  );
}

/** Commas and spaces also occur inside numbers. Says whether the lines that end the sample are numbers or rows. */
function readLoneNumbers(
  sample: string,
  lines: readonly Row[],
  trial: Trial,
  options: TableOptions,
): 'numbers' | 'rows' | undefined {
  const { delimiter } = trial;
  const start = lines.findLastIndex(({ cells }) => !isNumber(cells[0]) && !isMissing(cells[0])) + 1;
  const run = lines.slice(start).filter(({ cells }) => isNumber(cells[0]));
  const cut = trial.rows.filter(({ line, filled }) => line >= run[0]?.line && filled > 1);
  if (cut.length === 0) return undefined;
  if (delimiter === ',' && options.decimal === ',') return 'numbers';
  // The header that pandas gives a Series.
  if (lines[0].cells[0] === ',0') return 'rows';

  const above: Row | undefined = lines[start - 1];
  const namesAbove = trial.rows.find(({ line }) => line === above?.line)?.filled ?? 0;
  const comment = run[0].line > 1 ? /^#+ *(.+)/.exec(lineAt(sample, run[0].line - 1))?.[1] : undefined;
  const namesInComment = comment?.split(delimiter).filter(isLabel).length;
  if (cut.some(({ filled }) => filled === namesAbove || filled === namesInComment)) return 'rows';
  // One name heads them, and as a title over two columns it would leave them ragged.
  const uneven = cut.length < run.length || cut.some(({ filled }) => filled !== cut[0].filled);
  if (above && isLabel(above.cells[0]) && (uneven || options.header)) return 'numbers';
  if (run.every(({ cells }) => currencyOf(cells[0]))) return 'numbers';

  const { line, cells, filled } = cut[0];
  const isList = run.length === 1 && filled > 2 && !cells.some((cell) => /^0\d|\.|,/.test(cell));
  const couldBeGrouped = cut.every((row) => /^\d{3}\b/.test(row.cells[1]));
  if (isList || (options.decimal === '.' && !couldBeGrouped)) return 'rows';
  const isDecimal = delimiter === ',' && !couldBeGrouped;
  const asOne = isDecimal
    ? `${advice.decimal} to ","`
    : `${advice.delimiter} to ";"${delimiter === ',' ? ` and ${advice.decimal}` : ''}`;
  throw ambiguousLine(
    line,
    `${show(cells.join(delimiter))} could be one number or ${filled} columns; ${asOne} for one number, or ${advice.delimiter} to ${show(delimiter)} for columns`,
  );
}

/** Splitting "5 kg" and "600 g" at the space would drop the units. */
function refuseUnits({ rows }: Trial): void {
  const data = rows.filter(({ cells }) => cells.some(isNumber));
  const pairs = data.filter(({ cells }) => cells.some(isLabel) && UNIT_PAIR.test(cells.join(' ')));
  if (2 * pairs.length <= data.length) return;
  throw ambiguousLine(
    pairs[0].line,
    `${show(pairs[0].cells.join(' '))} could be a number with a unit or two columns; remove the unit, or ${advice.delimiter} to " "`,
  );
}

/** Returns '' for one column whose lines must not be split. */
export function findDelimiter(text: string, options: TableOptions): string {
  const declared = options.delimiter ?? SEP_LINE.exec(text)?.[1];
  if (declared) return declared;
  const sample = head(text);
  const trials = CANDIDATES.flatMap((each) => (sample.includes(each) ? attempt(sample, each) : []));
  const insideNumbers = trials.filter(({ delimiter }) => delimiter === ',' || delimiter === ' ');
  let chosen = choose(trials);

  if (!chosen || insideNumbers.includes(chosen)) {
    const lines = sampleRows(sample, '');
    for (const trial of insideNumbers) {
      const reading = readLoneNumbers(sample, lines, trial, options);
      if (reading === 'rows') return trial.delimiter;
      if (reading === 'numbers') chosen = undefined;
    }
  }
  if (chosen?.delimiter === ' ') refuseUnits(chosen);
  if (chosen) return chosen.delimiter;

  // While nothing suggests decimal commas, a comma further down makes a ragged row and not a fraction.
  const hasMarks = trials.some(
    ({ delimiter, rows }) => delimiter !== ' ' && rows.some(({ cells }) => cells.length > 1),
  );
  return hasMarks || options.decimal === ',' ? '' : ',';
}
