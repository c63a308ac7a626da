// The two inner functions of shaders/fused.wgsl. Written out, each loaded quad serves all its sums from a
// register; drivers do not reliably unroll loops this long.
import type { Axes, Axis } from '../axis.js';
import { type AddTerm, addToChain, addToGroup } from './groups.js';
import type { Tile } from './tuning.js';

function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, i) => i);
}

function block(opening: string, statements: readonly string[]): string[] {
  return [`${opening} {`, ...statements.map((line) => `  ${line}`), '}'];
}

/** Filters the rows from y on, for one quad, and shares each sum. `load` gives the quad that tap j reads for row y. */
function columnSums(
  { taps }: Axis,
  { rowsPerInvocation }: Tile,
  addTerm: AddTerm,
  load: (j: number) => string,
): string[] {
  const sums = upTo(rowsPerInvocation);
  const terms = upTo(rowsPerInvocation + taps.length - 1).flatMap((row) => [
    `let row${row} = ${load(row)};`,
    ...sums
      .filter((sum) => row - sum in taps)
      .flatMap((sum) => addTerm(`sum${sum}`, `tapY(${row - sum}u) * row${row}`, row - sum, taps.length)),
  ]);
  return [...terms, ...sums.map((sum) => `share(${sum}u, y, quad, sum${sum});`)];
}

function filterColumn(y: Axis, tile: Tile, addTerm: AddTerm, hasQuadLoads: boolean): string[] {
  // With shuffles a tile counts as inside only if its rows need no border either.
  const rowAt = (j: number): string =>
    tile.shuffles ? `y - parameters.y.before + ${j}` : `sourceRow(y, ${j})`;
  const inside = columnSums(y, tile, addTerm, (j) => `loadInside(${rowAt(j)}, quad)`);
  return block('fn filterColumn(y: i32, quad: i32, isInside: bool)', [
    ...(hasQuadLoads ? block('if (isInside)', [...inside, 'return;']) : []),
    'let sources = sourceSamples(4 * quad);',
    ...columnSums(y, tile, addTerm, (j) => `loadAnywhere(sourceRow(y, ${j}), sources)`),
  ]);
}

/** The four samples from `first` on, out of the quads q0, q1, … */
function samplesFrom(first: number): string {
  const [quad, lane] = [first >> 2, first & 3];
  return lane === 0
    ? `q${quad}`
    : `vec4(q${quad}.${'xyzw'.slice(lane)}, q${quad + 1}.${'xyzw'.slice(0, lane)})`;
}

/** Filters a run of quads, whose margin is shared from `start` on, into the result. */
function filterRow(
  { taps, before }: Axis,
  { marginQuads, quadsPerRun }: Tile,
  addTerm: AddTerm,
  channels: number,
): string[] {
  const statements: string[] = [];
  let loaded = 0;
  for (const tap of taps.keys()) {
    for (const sum of upTo(quadsPerRun)) {
      const first = 4 * (marginQuads + sum) + (tap - before) * channels;
      for (; 4 * loaded < first + 4; loaded++)
        statements.push(`let q${loaded} = sharedSums(start, ${loaded}u);`);
      statements.push(...addTerm(`sum${sum}`, `tapX(${tap}u) * ${samplesFrom(first)}`, tap, taps.length));
    }
  }
  const results = upTo(quadsPerRun).map((sum) => `keep(y, quad + ${sum}, sum${sum});`);
  return block('fn filterRow(y: i32, quad: i32, start: Start)', [...statements, ...results]);
}

export function unrolledSource(
  { x, y, isWide }: Axes,
  tile: Tile,
  channels: number,
  hasQuadLoads: boolean,
): string {
  const addTerm = isWide ? addToGroup : addToChain;
  return [...filterColumn(y, tile, addTerm, hasQuadLoads), ...filterRow(x, tile, addTerm, channels)].join(
    '\n',
  );
}
