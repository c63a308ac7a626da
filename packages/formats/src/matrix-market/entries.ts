import type { Triplets } from '@trefoil/core';
import type { Header } from './types.js';

const FIRST_CAPACITY = 2 ** 12;

function filled<Larger extends Uint32Array | Float64Array>(larger: Larger, old: ArrayLike<number>): Larger {
  larger.set(old);
  return larger;
}

/** The entries as the file lists them. Memory follows what has been read, never what the header claims. */
export class Entries {
  readonly header: Header;
  count = 0;
  rows: Uint32Array = new Uint32Array();
  columns: Uint32Array = new Uint32Array();
  values: Float64Array<ArrayBuffer> = new Float64Array();
  /** Pairs of an entry and its line, for each entry that is not on the line after the one before. */
  private jumps: Float64Array = new Float64Array(2);
  private jumpsLength = 0;
  private nextLine = 0;

  constructor(header: Header) {
    this.header = header;
  }

  get isFull(): boolean {
    return this.count === this.header.entryCount;
  }

  /** The array layout has no indices, and its `row` and `column` are ignored. */
  add(row: number, column: number, value: number, line: number): void {
    if (this.count === this.values.length) this.grow();
    if (line !== this.nextLine) this.addJump(line);
    this.nextLine = line + 1;
    if (this.count < this.rows.length) {
      this.rows[this.count] = row;
      this.columns[this.count] = column;
    }
    this.values[this.count++] = value;
  }

  lineOf(entry: number): number {
    let at = this.jumpsLength - 2;
    while (this.jumps[at] > entry) at -= 2;
    return this.jumps[at + 1] + entry - this.jumps[at];
  }

  /** Once full. An array is listed column by column, and its zeros are left out. */
  toTriplets(): Triplets {
    const { layout, symmetry, rowCount, columnCount } = this.header;
    if (layout === 'coordinate') {
      return { rowCount, columnCount, rows: this.rows, columns: this.columns, values: this.values };
    }
    const values = this.values.filter((value) => value !== 0);
    const rows = new Uint32Array(values.length);
    const columns = new Uint32Array(values.length);
    for (let column = 0, listed = 0, kept = 0; kept < values.length; column++) {
      const top = symmetry === 'general' ? 0 : symmetry === 'symmetric' ? column : column + 1;
      for (let row = top; row < rowCount; row++) {
        if (this.values[listed++] === 0) continue;
        rows[kept] = row;
        columns[kept++] = column;
      }
    }
    return { rowCount, columnCount, rows, columns, values };
  }

  /** In a typed array, since a plain one that grows too long ends the process. */
  private addJump(line: number): void {
    if (this.jumpsLength === this.jumps.length)
      this.jumps = filled(new Float64Array(2 * this.jumpsLength), this.jumps);
    this.jumps[this.jumpsLength++] = this.count;
    this.jumps[this.jumpsLength++] = line;
  }

  /** Stops at the header's count, so a whole file fills the arrays exactly. */
  private grow(): void {
    const capacity = Math.min(Math.max(2 * this.count, FIRST_CAPACITY), this.header.entryCount);
    this.values = filled(new Float64Array(capacity), this.values);
    if (this.header.layout === 'array') return;
    this.rows = filled(new Uint32Array(capacity), this.rows);
    this.columns = filled(new Uint32Array(capacity), this.columns);
  }
}
