// Which sizes fail, found by trying the contract's typical input at many.

import { snapshotOf } from '../check/shrink.js';
import { type Conditions, hasFailed, kindOf, type Trial, type Trials } from '../check/trials.js';
import { type Sizes, usualSizes } from '../contract/dimensions.js';
import type { Supports } from '../inputs/supports.js';

/** Whether it failed, by size. */
type Verdicts = [size: number, fails: boolean][];

const MAX_WORK = 2 ** 22;
/** Wrong ports pass now and then by luck, so a rule need cover only this share of the sizes that it says fail. */
const MOSTLY = 0.85;
const LEAST_EVIDENCE = 3;

function sizesToTry(failing: number, usual: number): number[] {
  const sizes = new Set([0, 1, 2, 3, 5, 6, 7, 10, failing - 1, failing, failing + 1, failing + 2]);
  for (let power = 4; power <= 4 * Math.max(failing, usual); power *= 2)
    for (const size of [power - 1, power, power + 1, 1.5 * power, 3 * power, 3 * power + 1]) sizes.add(size);
  return [...sizes].sort((a, b) => a - b);
}

/** `known` are the sizes of failures with other values, of which a rule must hold too. */
function ruleOf(name: string, verdicts: Verdicts, known: number[]): string | undefined {
  const failing = verdicts.filter(([, fails]) => fails).map(([size]) => size);
  if (failing.length === 0 || failing.length === verdicts.length) return undefined;
  const [least, most] = [failing[0], failing[failing.length - 1]];
  if (failing.length === 1 && known.every((size) => size === least))
    return `of the sizes tried, fails only when ${name} is ${least}`;
  const rules: [text: string, holds: (size: number) => boolean][] = [];
  for (let step = 2; step <= most; step *= 2) {
    const above = least > step + 1 && known.every((size) => size >= least) ? `, from ${least} on` : '';
    rules.push(
      [`not a multiple of ${step}${above}`, (size) => size % step !== 0],
      [`a multiple of ${step}`, (size) => size % step === 0],
      [`1 more than a multiple of ${step}`, (size) => size % step === 1],
    );
  }
  rules.push(
    ['not a power of two', (size) => !Number.isInteger(Math.log2(size))],
    [`at most ${most}`, (size) => size <= most],
  );
  const later = verdicts.map(([size]) => size).filter((size) => size >= least);
  const telling = rules.filter(([, holds]) => later.filter((size) => !holds(size)).length >= LEAST_EVIDENCE);
  const passing = verdicts.findLast(([size]) => size < least)?.[0];
  if (passing) telling.push([`above ${passing}`, (size) => size > passing]);

  // Of the rules that hold for every failure, the one that blames the fewest sizes that pass.
  const [best] = telling
    .filter(([, holds]) => [...failing, ...known].every(holds))
    .map(([text, holds]) => ({ text, blamed: later.filter(holds).length }))
    .sort((a, b) => a.blamed - b.blamed);
  return best && failing.length >= MOSTLY * best.blamed
    ? `fails only when ${name} is ${best.text}`
    : undefined;
}

export interface SizeFindings<Input> {
  patterns: string[];
  /** A typical input that fails, large enough to show where. */
  exhibit?: Trial<Input>;
  isByValue?: boolean;
  /** The calls of the sweep, right and wrong. */
  swept?: Trial<Input>[];
}

/** `failed` begins with the smallest. */
export async function exploreSizes<Input extends object>(
  trials: Trials<Input>,
  supports: Supports<Input>,
  failed: Trial<Input>[],
  conditions: Conditions<Input>,
  deadline: number,
): Promise<SizeFindings<Input>> {
  const { typical, dimensions } = trials.contract;
  if (!typical || !dimensions) return { patterns: [] };
  const [smallest, usual] = [trials.sizesOf(failed[0].input), supports.fit(usualSizes(dimensions))];

  /** Nothing if time runs out, since a rule must not rest on the small sizes alone. */
  const tryAt = async (all: Sizes[]): Promise<Trial<Input>[]> => {
    function* inputs(build: (sizes: Sizes, seed: number) => Input): Generator<Input> {
      for (const sizes of all)
        if (supports.allows(sizes) && trials.workAt(sizes) <= MAX_WORK) yield build(sizes, 1);
    }
    const results: Trial<Input>[] = [];
    if (performance.now() > deadline) return [];
    for await (const trial of trials.under(inputs(typical), conditions)) {
      if (performance.now() > deadline || kindOf(trial) === 'timed-out') return [];
      if (trial.leftOut === undefined) results.push(snapshotOf(trial));
    }
    return results;
  };
  const swept: Trial<Input>[] = [];
  const rulesAround = async (others: Sizes): Promise<string[]> => {
    const rules: string[] = [];
    for (const name of Object.keys(dimensions)) {
      const tried = await tryAt(
        sizesToTry(smallest[name], usual[name]).map((size) => ({ ...others, [name]: size })),
      );
      swept.push(...tried);
      const sizeOf = ({ input }: Trial<Input>): number => trials.sizesOf(input)[name];
      const rule = ruleOf(
        name,
        tried.map((trial) => [sizeOf(trial), hasFailed(trial)]),
        failed.map(sizeOf),
      );
      const rest = Object.entries(others).flatMap(([other, size]) =>
        other === name ? [] : `${other} ${size}`,
      );
      if (rule) rules.push(rest.length === 0 ? rule : `${rule} (at ${rest.join(', ')})`);
    }
    return rules;
  };

  // Odd and unequal, but a size that is usually small, such as a radius, stays so.
  const roomy = Object.entries(usual).map(([name, size], i) => [
    name,
    Math.max(smallest[name], size < 16 ? size : size + 3 + 2 * i),
  ]);
  const [atSmallest] = await tryAt([smallest]);
  const larger = await tryAt([supports.fit(Object.fromEntries(roomy)), usual]);
  const exhibit = [...larger, atSmallest].find((trial) => trial && hasFailed(trial));
  if (!exhibit) {
    const patterns = atSmallest ? ['depends on the values: an ordinary input of the same size passes'] : [];
    return { patterns, isByValue: Boolean(atSmallest) };
  }

  if (usual.width !== undefined && usual.width === usual.height && smallest.width !== smallest.height) {
    const squares = await tryAt([5, 16, 33].map((side) => ({ ...usual, width: side, height: side })));
    const oblongs = await tryAt([16, 128].map((width) => ({ ...usual, width })));
    if (squares.length > 0 && !squares.some(hasFailed) && oblongs.length > 0 && oblongs.every(hasFailed))
      return { patterns: ['fails only when width and height differ'], exhibit };
  }
  // First with the other sizes harmless, so that each rule is its dimension's own.
  const patterns = await rulesAround(usual);
  const isWorthMore = patterns.length === 0 && Object.keys(usual).length > 1;
  return {
    patterns: isWorthMore ? await rulesAround(trials.sizesOf(exhibit.input)) : patterns,
    exhibit,
    swept,
  };
}
