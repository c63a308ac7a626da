export type DecimalMark = '.' | ',';

export interface TableOptions {
  /** One character, or "tab" or "space". A space stands for any run of spaces and tabs. */
  delimiter?: string | undefined;
  decimal?: DecimalMark | undefined;
  /** Whether the table's first row names its columns. */
  header?: boolean | undefined;
}

export interface ColumnOptions {
  /** What an empty or NA cell gives. Defaults to 'error'. */
  missing?: 'error' | 'nan' | undefined;
}

export interface ExactColumnOptions extends ColumnOptions {
  /** By default float64, but a 64-bit integer type if every value is an integer and one is beyond 2^53. */
  dtype?: 'float64' | 'int64' | 'uint64' | undefined;
}

export interface ExactColumn {
  values: Float64Array<ArrayBuffer> | BigInt64Array<ArrayBuffer> | BigUint64Array<ArrayBuffer>;
  /** Each value's line in the file, from 1. */
  lines: Float64Array<ArrayBuffer>;
  /** For integers, which have no NaN: 1 where the value is missing, and stands as 0. */
  gaps?: Uint8Array<ArrayBuffer> | undefined;
}

export interface Table {
  readonly names: string[] | undefined;
  readonly rowCount: number;
  readonly columnCount: number;
  /** ' ' stands for runs of spaces, and '' for one column whose lines are not split. */
  readonly delimiter: string;
  /** What was set aside or assumed, one line each. `column` adds to it. */
  readonly notes: string[];
  /** By header name, or by number counted from 1. Defaults to the only numeric column. */
  column(which?: string | number, options?: ColumnOptions): Float64Array<ArrayBuffer>;
  /** As `column`, but it keeps the integers that f64 would change. */
  exactColumn(which?: string | number, options?: ExactColumnOptions): ExactColumn;
  /** A column's cells as text. `column` then no longer takes it by default. */
  labels(which: string | number): string[];
}

/** The data rows as a rectangle of trimmed cells. Rows and columns count from 0, lines from 1. */
export interface Grid {
  readonly header: { readonly line: number; readonly names: string[] } | undefined;
  readonly delimiter: string;
  readonly rowCount: number;
  readonly columnCount: number;
  /** R's row names are column −1. */
  readonly firstColumn: number;
  cell(row: number, column: number): string;
  line(row: number): number;
}

export type Note = (text: string) => void;
