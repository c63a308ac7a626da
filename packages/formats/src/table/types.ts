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
  /** A column's cells as text. `column` then no longer takes it by default. */
  labels(which: string | number): string[];
}

/** The data rows as a rectangle of trimmed cells. Rows and columns count from 0, lines from 1. */
export interface Grid {
  readonly header: { readonly line: number; readonly names: string[] } | undefined;
  readonly delimiter: string;
  readonly rowCount: number;
  readonly columnCount: number;
  cell(row: number, column: number): string;
  line(row: number): number;
}

export type Note = (text: string) => void;
