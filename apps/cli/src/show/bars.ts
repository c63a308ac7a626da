// A histogram for the terminal.
import type { FloatArray } from '@trefoil/core';

export interface Bins {
  counts: Uint32Array | Float64Array;
  edges: FloatArray | readonly bigint[];
}

const EIGHTHS = ['', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];
const MIN_BAR_COLUMNS = 10;
/** A label is off by at most this share of a bin. */
const LABEL_ERROR = 0.005;

/** The fewest digits that place the edge. */
function labelOf(edge: number, binWidth: number): string {
  if (Number.isInteger(edge) && Math.abs(edge) < 1e15) return String(edge);
  for (let digits = 3; digits < 17; digits++) {
    const rounded = Number(edge.toPrecision(digits));
    if (Math.abs(rounded - edge) <= LABEL_ERROR * binWidth) return String(rounded);
  }
  return String(edge);
}

/** One line for each bin. Only an empty one has no bar. */
export function drawBars({ counts, edges }: Bins, columns: number): string[] {
  const labels = Array.from<number | bigint, string>(edges, (edge) =>
    typeof edge === 'bigint' ? String(edge) : labelOf(edge, Number(edges[1]) - Number(edges[0])),
  );
  const labelWidth = labels.reduce((widest, { length }) => Math.max(widest, length), 0);
  const most = Array.from(counts).reduce((largest, count) => Math.max(largest, count), 1);
  return Array.from(counts, (count, bin) => {
    const [low, high] = [labels[bin], labels[bin + 1]].map((label) => label.padStart(labelWidth));
    const text = `[${low}, ${high}${bin === counts.length - 1 ? ']' : ')'} ${String(count).padStart(String(most).length)} `;
    const eighths = Math.ceil((count / most) * 8 * Math.max(MIN_BAR_COLUMNS, columns - 1 - text.length));
    return (text + '█'.repeat(Math.floor(eighths / 8)) + EIGHTHS[eighths % 8]).trimEnd();
  });
}
