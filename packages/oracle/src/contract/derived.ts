// A contract may be made by spreading another. What the first says of its inputs or its judge must not outlive them.
import type { Contract } from './types.js';

type Member = keyof Contract<object, object>;

/** The contract that `defineContract` gave. A spread copies it. */
export const ORIGIN: unique symbol = Symbol('origin');

/** `derived` is what was made from its `expect`, if it was given no judge. */
type Origin = Record<Member, unknown> & { derived?: Partial<Record<Member, unknown>> };

const DEPENDENTS: readonly [on: Member[], members: Member[]][] = [
  [
    ['generator', 'cases'],
    ['probes', 'typical', 'dimensions', 'supports', 'refuse', 'simpler'],
  ],
  [['judge'], ['signature', 'expect', 'compare', 'isExact', 'mistakes']],
];

/** Without the members that it inherited and that no longer hold. A note tells its reports which those are. */
export function withoutOutdated<Own extends object>(contract: Own): Own {
  const own = contract as Partial<Record<Member, unknown>> & { [ORIGIN]?: Origin };
  const origin = own?.[ORIGIN];
  if (!origin) return contract;
  const outdated = DEPENDENTS.flatMap(([on, members]) =>
    on.some((name) => own[name] !== origin[name]) ? members.filter((name) => own[name] === origin[name]) : [],
  );
  const lost = outdated.filter((name) => own[name] !== undefined && name !== 'compare');
  const note = `the contract replaces the inputs or the judge of one that it spreads, so it has lost that one's ${lost.join(', ')}; set them to undefined, or give new ones`;
  const notes = lost.length > 0 && { notes: [...((own.notes as string[]) ?? []), note] };
  const isRedefined = own.expect && (own.expect !== origin.expect || own.signature !== origin.signature);
  if (origin.derived && isRedefined && own.judge === origin.judge)
    outdated.push('judge', ...(own.compare === origin.derived.compare ? (['compare'] as const) : []));
  return { ...contract, ...notes, ...Object.fromEntries(outdated.map((name) => [name, undefined])) };
}
