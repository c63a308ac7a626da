// The two inner functions of shaders/fused.wgsl. Written out, each loaded quad serves all its sums from a
// register; drivers do not reliably unroll loops this long.
import type { Axes, Axis } from '../axis.js';
import type { Tile } from './tuning.js';

function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, i) => i);
}

function addTerm(sum: number, tap: number, term: string): string {
  return tap === 0 ? `var sum${sum} = ${term};` : `sum${sum} += ${term};`;
}

function wgslFunction(name: string, statements: readonly string[]): string {
  return `fn ${name}(y: i32, quad: i32, slot: u32) {\n${statements.map((line) => `  ${line}\n`).join('')}}\n`;
}

/** Filters the rows from y on, for one quad, into the tile from `slot` down. */
function filterColumns({ taps }: Axis, { rowsPerInvocation }: Tile): string {
  const sums = upTo(rowsPerInvocation);
  const terms = upTo(rowsPerInvocation + taps.length - 1).flatMap((row) => [
    `let row${row} = innerQuad(sourceRow(y, ${row}), quad);`,
    ...sums
      .filter((sum) => row - sum in taps)
      .map((sum) => addTerm(sum, row - sum, `tapY(${row - sum}u) * row${row}`)),
  ]);
  return wgslFunction('filterColumns', [
    ...terms,
    ...sums.map((sum) => `tile[slot + ${sum}u * TILE_QUADS] = sum${sum};`),
  ]);
}

/** The four samples from `first` on, out of the quads q0, q1, … */
function samplesFrom(first: number): string {
  const [quad, lane] = [first >> 2, first & 3];
  return lane === 0
    ? `q${quad}`
    : `vec4(q${quad}.${'xyzw'.slice(lane)}, q${quad + 1}.${'xyzw'.slice(0, lane)})`;
}

/** Filters a run of quads, whose margin starts at `slot`, into the result. */
function filterRow({ taps, before }: Axis, { marginQuads, quadsPerRun }: Tile, channels: number): string {
  const statements: string[] = [];
  let loaded = 0;
  for (const tap of taps.keys()) {
    for (const sum of upTo(quadsPerRun)) {
      const first = 4 * (marginQuads + sum) + (tap - before) * channels;
      for (; 4 * loaded < first + 4; loaded++) statements.push(`let q${loaded} = tile[slot + ${loaded}u];`);
      statements.push(addTerm(sum, tap, `tapX(${tap}u) * ${samplesFrom(first)}`));
    }
  }
  return wgslFunction('filterRow', [
    ...statements,
    ...upTo(quadsPerRun).map((sum) => `writeResult(y, quad + ${sum}, sum${sum});`),
  ]);
}

export function unrolledSource({ x, y }: Axes, tile: Tile, channels: number): string {
  return filterColumns(y, tile) + filterRow(x, tile, channels);
}
