// A contract may be made by spreading another. What the first says of its inputs or its judge must not outlive them.
import type { Contract } from './contract.js';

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

/** Without the members that it inherited and that no longer hold. */
export function withoutOutdated<Own extends object>(contract: Own): Own {
  const own = contract as Partial<Record<Member, unknown>> & { [ORIGIN]?: Origin };
  const origin = own?.[ORIGIN];
  if (!origin) return contract;
  const outdated = DEPENDENTS.flatMap(([on, members]) =>
    on.some((name) => own[name] !== origin[name]) ? members.filter((name) => own[name] === origin[name]) : [],
  );
  const isRedefined = own.expect && (own.expect !== origin.expect || own.signature !== origin.signature);
  if (origin.derived && isRedefined && own.judge === origin.judge)
    outdated.push('judge', ...(own.compare === origin.derived.compare ? (['compare'] as const) : []));
  return { ...contract, ...Object.fromEntries(outdated.map((name) => [name, undefined])) };
}
