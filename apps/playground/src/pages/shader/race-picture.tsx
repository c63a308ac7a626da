// Who touched a cell between which barriers: time runs down, and a workgroup's invocations run across.
import type { Barrier, Phase, RaceTrace } from '@trefoil/sanitizer/reports';
import { Fragment, type VNode } from 'preact';
import { counted } from '../../format.js';

type Access = Phase['accesses'][number];

const MOST_NAMED_RUNS = 4;

/** The first and the last of each run of consecutive invocations. */
function runsOf(accesses: readonly Access[]): [number, number][] {
  const runs: [number, number][] = [];
  for (const own of [...new Set(accesses.map(({ invocation }) => invocation))].sort((a, b) => a - b)) {
    const last = runs.at(-1);
    if (last?.[1] === own - 1) last[1] = own;
    else runs.push([own, own]);
  }
  return runs;
}

/** The accesses of one kind on one line. */
function Row({ accesses, size }: { accesses: Access[]; size: number }): VNode {
  const [{ access, line }, runs] = [accesses[0], runsOf(accesses)];
  const racing = accesses.filter(({ isRacing }) => isRacing);
  const share = (invocations: number): string => `${(100 * invocations) / size}%`;
  const named = runs.slice(0, MOST_NAMED_RUNS).map(([from, to]) => (from === to ? from : `${from}–${to}`));
  const who = named.join(', ') + (runs.length > MOST_NAMED_RUNS ? ', …' : '');
  return (
    <div class="touches" data-access={access} data-racing={racing.length > 0}>
      <span>
        line {line}: {access === 'read' ? 'read' : 'written'} by {who}
      </span>
      <svg aria-hidden="true">
        {runs.map(([from, to]) => (
          <rect key={from} x={share(from)} width={share(to + 1 - from)} height="100%" />
        ))}
        {racing.map(({ invocation }) => (
          <circle key={invocation} cx={share(invocation + 0.5)} cy="50%" r="5.5" />
        ))}
      </svg>
    </div>
  );
}

function Boundary({ barrier, otherwise }: { barrier: Barrier | undefined; otherwise: string }): VNode {
  const name = barrier && `${barrier.name}(), line ${barrier.line}`;
  return (
    <p class="boundary" data-orders={barrier?.orders}>
      {name ? `${name}${barrier.orders ? '' : ': not for this memory'}` : otherwise}
    </p>
  );
}

function rowsOf({ accesses }: Phase): Access[][] {
  const rows = new Map<string, Access[]>();
  for (const own of accesses.toSorted((a, b) => a.line - b.line || a.access.localeCompare(b.access))) {
    const key = `${own.line} ${own.access}`;
    rows.set(key, [...(rows.get(key) ?? []), own]);
  }
  return [...rows.values()];
}

export function RacePicture({ cell, workgroupSize: [x, y, z], workgroups }: RaceTrace): VNode {
  const size = x * y * z;
  return (
    <figure class="race" aria-label={`Who touched ${cell}`}>
      {workgroups.map(({ id, phases }) => (
        <div key={id}>
          <p class="lanes">
            <strong>Workgroup {id}</strong>
            <span>{size > 1 ? `invocations 0 to ${size - 1} →` : 'one invocation'}</span>
          </p>
          {phases
            .filter(({ accesses }) => accesses.length > 0)
            .map((phase, i, touched) => {
              const [previous, rows] = [touched[i - 1], rowsOf(phase)];
              const skipped = previous ? phase.index - previous.index - 1 : 0;
              return (
                <Fragment key={phase.index}>
                  {skipped > 0 && <p class="touches">… {counted(skipped, 'more phase')} …</p>}
                  {(!previous || skipped > 0) && <Boundary barrier={phase.after} otherwise="start" />}
                  {rows.map((accesses, row) => (
                    <Row key={row} accesses={accesses} size={size} />
                  ))}
                  <Boundary barrier={phase.until} otherwise="end" />
                </Fragment>
              );
            })}
        </div>
      ))}
      <figcaption class="caption">
        Who touched <code>{cell}</code>, from barrier to barrier. Nothing orders the two dots
        {workgroups.length > 1 && ': barriers do not reach across workgroups'}.
        {y * z > 1 &&
          ` Invocation (x, y${z > 1 ? ', z' : ''}) is number x + ${x}y${z > 1 ? ` + ${x * y}z` : ''}.`}
      </figcaption>
    </figure>
  );
}
