// A totals row doubles a sum and ruins a mean. A label alone may be a name, and an equal value alone may be
// chance, so it takes two signs to refuse a row.
import { F64_ROUNDOFF, show, type TrefoilError } from '@trefoil/core';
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

/** Takes a column from the top down, whole or in parts. In a later part, row −1 is the one above it. */
export class TotalsCheck {
  readonly #column: number;
  readonly #note: Note;
  /** Of the finite values above the row that is held. */
  #sum = 0;
  #magnitude = 0;
  #count = 0;
  /** A row is judged once it is known whether it is the last. */
  #held: { grid: Grid; row: number; value: number } | undefined;
  /** Published statistics often lead with the total. */
  #leading: { value: number; error: TrefoilError } | undefined;

  constructor(column: number, note: Note) {
    [this.#column, this.#note] = [column, note];
  }

  add(grid: Grid, values: Float64Array): void {
    if (values.length === 0) return;
    if (this.#held) this.#take(this.#held.grid, this.#held.row, this.#held.value, false);
    for (let other = this.#column - 1; !this.#held && other >= grid.firstColumn; other--) {
      const label = grid.cell(0, other);
      if (TOTAL.test(label)) this.#leading = { value: values[0], error: this.#totalsRow(grid, 0, label) };
    }
    const row = values.length - 1;
    for (let above = 0; above < row; above++) this.#take(grid, above, values[above], false);
    this.#held = { grid, row, value: values[row] };
  }

  end(): void {
    if (this.#held) this.#take(this.#held.grid, this.#held.row, this.#held.value, true);
    if (!this.#leading || this.#count < 3) return;
    const { value, error } = this.#leading;
    if (!(Math.abs(this.#sum - 2 * value) > this.#sumError() + displayError(value))) throw error;
  }

  /** Our sum and the spreadsheet's each err by at most count × roundoff × magnitude. */
  #sumError(): number {
    return 2 * this.#count * F64_ROUNDOFF * this.#magnitude;
  }

  #totalsRow(grid: Grid, row: number, label: string): TrefoilError {
    const fault = `is in a totals row (${show(label)}), so the other rows would count twice; delete the line, or start it with "# "`;
    return ambiguousLine(grid.line(row), `${showCell(grid, row, this.#column)} ${fault}`);
  }

  #take(grid: Grid, row: number, value: number, isLast: boolean): void {
    if (!Number.isFinite(value)) return;
    // No display error exceeds a half, so most rows are cleared without a look at their labels.
    const isSuspect = isLast || Math.abs(value - this.#sum) <= this.#sumError() + 0.5;
    if (isSuspect && (row > 0 || this.#count > 0)) this.#check(grid, row, value, isLast);
    this.#sum += value;
    this.#magnitude += Math.abs(value);
    this.#count++;
  }

  #check(grid: Grid, row: number, value: number, isLast: boolean): void {
    const [column, sum, count, error] = [this.#column, this.#sum, this.#count, this.#sumError()];
    const isNear = (target: number): boolean => Math.abs(value - target) <= error + displayError(value);
    let isUnlabelled = false;
    // Labels stand at the left or beside the value, which spares a wide table a search of every cell.
    for (const other of [-1, 0, 1, 2, column - 1, column + 1]) {
      if (other < grid.firstColumn || other === column || other >= grid.columnCount) continue;
      const label = grid.cell(row, other);
      isUnlabelled ||= other < column && label === '' && grid.cell(row - 1, other) !== '';
      const isTotal = TOTAL.test(label) && label !== grid.cell(row - 1, other) && (isLast || isNear(sum));
      const isSummary = SUM.test(label) ? isNear(sum) : isLast && MEAN.test(label) && isNear(sum / count);
      if (isTotal || (count > 1 && isSummary)) throw this.#totalsRow(grid, row, label);
    }

    if (!isLast || count < 2 || value === 0 || Math.abs(value - sum) > error) return;
    const [line, subject] = [
      grid.line(row),
      `${showCell(grid, row, column)} equals the sum of the rows above`,
    ];
    const fix = 'delete the line, or fill in its empty cells';
    if (isUnlabelled) throw ambiguousLine(line, `${subject} and has no label, like a totals row; ${fix}`);
    if (count > 2) this.#note(`line ${line}: ${subject}, and was read as data; delete it if it is a total`);
  }
}
