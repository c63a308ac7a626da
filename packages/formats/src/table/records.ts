import { PackedStrings } from './packed-strings.js';
import { countBreaks } from './text.js';

/** A copy of one record, for the few that are studied closely. */
export interface Row {
  readonly index: number;
  readonly line: number;
  readonly cells: readonly string[];
  /** The number of cells, less the empty ones at the end. */
  readonly filled: number;
  /** A space follows the first delimiter, as it does in a sentence. */
  readonly spaced: boolean;
  /** Blank lines and comments between this record and the next. */
  readonly gap: number;
}

/** Split lines. The cells of all records are in one list, which `#starts` divides. */
export class Records {
  readonly #cells = new PackedStrings();
  readonly #starts: number[] = [0];
  readonly #lines: number[] = [];

  get count(): number {
    return this.#lines.length;
  }

  add(line: number, cells: readonly string[]): void {
    for (const cell of cells) this.#cells.push(cell);
    this.#starts.push(this.#cells.length);
    this.#lines.push(line);
  }

  line(index: number): number {
    return this.#lines[index];
  }

  width(index: number): number {
    return this.#starts[index + 1] - this.#starts[index];
  }

  filled(index: number): number {
    let width = this.width(index);
    while (width > 0 && this.cell(index, width - 1) === '') width--;
    return width;
  }

  /** `column` is below the record's width. */
  cell(index: number, column: number): string {
    return this.#cells.get(this.#starts[index] + column).trim();
  }

  row(index: number): Row {
    const raw = this.#raw(index);
    const line = this.line(index);
    const lastLine = line + countBreaks(raw.join(''));
    return {
      index,
      line,
      cells: raw.map((cell) => cell.trim()),
      filled: this.filled(index),
      spaced: /^ \S/.test(raw[1] ?? ''),
      gap: index + 1 < this.count ? this.line(index + 1) - lastLine - 1 : 0,
    };
  }

  /** The first records from `start` on: enough to show the table's form. */
  sample(start = 0): Row[] {
    const rows: Row[] = [];
    for (let index = start; index < this.count && rows.length < SAMPLE_ROWS; index++) {
      if (rows.length >= FEWEST_SAMPLE_ROWS && this.#starts[index] - this.#starts[start] > SAMPLE_CELLS)
        break;
      rows.push(this.row(index));
    }
    return rows;
  }

  without(indices: ReadonlySet<number>): Records {
    if (indices.size === 0) return this;
    const kept = new Records();
    for (let i = 0; i < this.count; i++) if (!indices.has(i)) kept.add(this.line(i), this.#raw(i));
    return kept;
  }

  #raw(index: number): string[] {
    return Array.from({ length: this.width(index) }, (_, at) => this.#cells.get(this.#starts[index] + at));
  }
}

export const SAMPLE_ROWS = 500;
/** Very wide tables are sampled by size instead. */
export const FEWEST_SAMPLE_ROWS = 12;
const SAMPLE_CELLS = 50_000;

/** The most frequent value; of equally frequent ones, the first to get there. */
export function mode(values: readonly number[]): number {
  const counts = new Map<number, number>();
  let best = values[0] ?? 0;
  for (const value of values) {
    const count = (counts.get(value) ?? 0) + 1;
    counts.set(value, count);
    if (count > (counts.get(best) ?? 0)) best = value;
  }
  return best;
}
