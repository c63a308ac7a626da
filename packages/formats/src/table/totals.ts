// A totals row doubles a sum and ruins a mean. A label alone may be a name, and an equal value alone may be
// chance, so it takes two signs to refuse a row.
import { F64_ROUNDOFF, show } from '@trefoil/core';
import { ambiguousLine, showCell } from './messages.js';
import type { Grid, Note } from './types.js';

const TOTAL =
  /^(?:(?:grand|sub)[ -]?)?(?:total[es]?|totaal|totalt|gesamt|insgesamt|(?:gesamt|zwischen)?summe|合計|合计|итого)\s*:?$/i;
const SUM = /(?:^|\s)(?:(?:sub)?totals?|sum|summe|somme|suma|soma|gesamt|all|overall|Σ)(?:$|[\s:(])/i;
const MEAN = /^(?:mean|average|avg|mittelwert|durchschnitt|moyenne)\s*:?$/i;

/** Half a unit in the last digit that the value shows: what rounding it for display may have cost. */
function displayError(value: number): number {
  return 0.5 * 10 ** -(/\.(\d+)$/.exec(String(value))?.[1].length ?? 0);
}

export function checkTotals(grid: Grid, column: number, values: Float64Array, note: Note): void {
  const others = Array.from({ length: grid.columnCount }, (_, i) => i).filter((i) => i !== column);
  // Labels stand at the left or just before the value, which spares a wide table a search of every cell.
  const labelColumns = others.filter((i) => i < 3 || Math.abs(i - column) === 1);
  let sum = 0;
  let magnitude = 0;
  let count = 0;

  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (!Number.isFinite(value)) continue;
    const isLast = row === values.length - 1;
    // Ours and the spreadsheet's sums each err by at most count × roundoff × magnitude.
    const sumError = 2 * count * F64_ROUNDOFF * magnitude;
    const isSum = count > 1 && value !== 0 && Math.abs(value - sum) <= sumError;
    const isNear = (target: number): boolean =>
      count > 1 && Math.abs(value - target) <= sumError + displayError(value);

    for (const other of labelColumns) {
      const label = grid.cell(row, other);
      const isTotal =
        TOTAL.test(label) && row > 0 && label !== grid.cell(row - 1, other) && (isLast || isNear(sum));
      if (
        isTotal ||
        (SUM.test(label) && isNear(sum)) ||
        (isLast && MEAN.test(label) && isNear(sum / count))
      ) {
        throw ambiguousLine(
          grid.line(row),
          `${showCell(grid, row, column)} is in a totals row (${show(label)}), so the rows above would count twice; delete the line, or start it with "# "`,
        );
      }
    }
    if (isLast && isSum) {
      const subject = `${showCell(grid, row, column)} equals the sum of the rows above`;
      if (others.some((i) => grid.cell(row, i) === '' && grid.cell(row - 1, i) !== '' && i < column)) {
        throw ambiguousLine(
          grid.line(row),
          `${subject} and has no label, like a totals row; delete the line, or fill in its empty cells`,
        );
      }
      if (count > 2)
        note(`line ${grid.line(row)}: ${subject}, and was read as data; delete it if it is a total`);
    }
    sum += value;
    magnitude += Math.abs(value);
    count++;
  }
}
