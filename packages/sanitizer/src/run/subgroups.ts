// Subgroup operations. A subgroup is a run of consecutive invocations, which reconverge as early as the program allows.
import { type ScalarKind, scalarOperation } from '@trefoil/wgsl';
import { Indeterminate, type Site } from '../compile/kernel.js';
import type { Invocation } from './invocation.js';

type Source = (lane: number, other: number) => number;

/** The lane that each takes its value from. */
const SOURCES: Readonly<Record<string, Source | undefined>> = {
  subgroupBroadcast: (_, id) => id,
  subgroupShuffle: (_, id) => id,
  subgroupShuffleDown: (lane, delta) => lane + delta,
  subgroupShuffleUp: (lane, delta) => lane - delta,
  subgroupShuffleXor: (lane, mask) => (lane ^ mask) >>> 0,
  quadBroadcast: (lane, id) => (lane & ~3) + id,
  quadSwapX: (lane) => lane ^ 1,
  quadSwapY: (lane) => lane ^ 2,
  quadSwapDiagonal: (lane) => lane ^ 3,
};

const COMBINATIONS: Readonly<Record<string, string>> = {
  Add: '+',
  Mul: '*',
  Max: 'max',
  Min: 'min',
  And: '&',
  Or: '|',
  Xor: '^',
  All: '&',
  Any: '|',
};

function comparePaths(a: Invocation, b: Invocation): number {
  for (let i = 0; i < a.depth && i < b.depth; i++) if (a.path[i] !== b.path[i]) return a.path[i] - b.path[i];
  return 0;
}

function shuffle(active: Invocation[], subgroup: readonly Invocation[], sourceOf: Source): void {
  const first = subgroup[0].index;
  const operands: (unknown[] | undefined)[] = [];
  for (const { index, operand } of active) operands[index - first] = operand;
  for (const own of active) {
    const { index, other, site, operand } = own;
    const from = sourceOf(index - first, other as number);
    const found = other instanceof Indeterminate ? operand.map(() => other) : operands[from];
    const missing = found ? undefined : new Indeterminate(site, index, from, !subgroup[from]);
    own.result = found ?? operand.map(() => missing);
  }
}

function ballot(active: Invocation[], first: number): unknown[] {
  const words: unknown[] = [0, 0, 0, 0];
  for (const { index, operand } of active) {
    const [[vote], word] = [operand, (index - first) >> 5];
    if (vote instanceof Indeterminate) words[word] = vote;
    else if (vote && typeof words[word] === 'number')
      words[word] = (words[word] | (1 << (index - first))) >>> 0;
  }
  return words;
}

/** Reductions and scans, in the order of the lanes. */
function accumulate(active: Invocation[], name: string, scalar: ScalarKind): void {
  const [, scan, word] = /^subgroup(Exclusive|Inclusive)?(.*)$/.exec(name) as string[];
  const operation = scalarOperation(COMBINATIONS[word], scalar) as (a: unknown, b: unknown) => unknown;
  const combine = (a: unknown, b: unknown): unknown =>
    a instanceof Indeterminate ? a : b instanceof Indeterminate ? b : operation(a, b);
  let total: unknown[] | undefined;
  for (const own of active) {
    const before = total;
    total = before ? own.operand.map((value, i) => combine(before[i], value)) : own.operand;
    own.result = scan === 'Exclusive' ? (before ?? total.map(() => (word === 'Mul' ? 1 : 0))) : total;
  }
  if (!scan) for (const own of active) own.result = total as unknown[];
}

/** Carries out the operation that comes first in the program, for the lanes that are at it. Tells whether there was one. */
export function stepSubgroup(subgroup: readonly Invocation[], sites: readonly Site[]): boolean {
  let active: Invocation[] = [];
  for (const own of subgroup) {
    // It may yet join the others.
    if (own.state === 'loop') return false;
    if (own.state !== 'subgroup') continue;
    const order = active.length > 0 ? comparePaths(own, active[0]) : -1;
    if (order < 0) active = [own];
    else if (order === 0) active.push(own);
  }
  if (active.length === 0) return false;

  const { name = '', scalar = 'bool' } = sites[active[0].site];
  const sourceOf = SOURCES[name];
  if (sourceOf) shuffle(active, subgroup, sourceOf);
  else if (name === 'subgroupElect') for (const own of active) own.result = [+(own === active[0])];
  else if (name === 'subgroupBallot' || name === 'subgroupBroadcastFirst') {
    const result = name === 'subgroupBallot' ? ballot(active, subgroup[0].index) : active[0].operand;
    for (const own of active) own.result = result;
  } else accumulate(active, name, scalar);
  for (const own of active) own.state = 'ready';
  return true;
}
