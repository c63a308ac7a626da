// Writes out a sum, a term at a time. In groups, a term passes through far fewer additions, and so through fewer
// roundings, than in one chain.

/** A longer sum is split in three. Up to 65 taps that leaves 11 additions at most, and a u16 blur with alpha can afford 12. */
const LONGEST_CHAIN = 9;
const GROUPS = 3;

/** The most additions that one of `count` terms passes through, when they are summed in groups. */
export function additionsInGroups(count: number): number {
  if (count <= LONGEST_CHAIN) return count - 1;
  const size = Math.ceil(count / GROUPS);
  // The last group is the shortest, but may be the only one that is not split.
  return GROUPS - 1 + Math.max(additionsInGroups(size), additionsInGroups(count - (GROUPS - 1) * size));
}

/** The statements for term number `index`, of the `count` that add up to the variable `sum`. */
export type AddTerm = (sum: string, term: string, index: number, count: number) => string[];

export function addToChain(sum: string, term: string, index: number): string[] {
  return [index === 0 ? `var ${sum} = ${term};` : `${sum} += ${term};`];
}

export function addToGroup(sum: string, term: string, index: number, count: number): string[] {
  if (count <= LONGEST_CHAIN) return addToChain(sum, term, index);
  const size = Math.ceil(count / GROUPS);
  const [group, place] = [Math.floor(index / size), index % size];
  const [part, length] = [`${sum}_${group}`, Math.min(size, count - group * size)];
  return [
    ...addToGroup(part, term, place, length),
    ...(place === length - 1 ? addToChain(sum, `sealed(${part})`, group) : []),
  ];
}
