import type { FaultReport } from '@trefoil/oracle/webgpu';
import { Fragment, type VNode } from 'preact';

/** What each entry point ran on, under the names that `assume` takes. */
export function MadeUp({ entryPoints }: Pick<FaultReport, 'entryPoints'>): VNode {
  return (
    <>
      <p class="caption">No result was judged, and only the code that these inputs reach was checked.</p>
      {entryPoints.map(({ name, given, leftOut }) => (
        <Fragment key={name}>
          <h3>{leftOut ? `${name} did not run` : `Made up for ${name}`}</h3>
          <ul>
            {leftOut && <li>{leftOut}</li>}
            {given.map((own) => (
              <li key={own.name}>
                {own.name} = {own.value} <span class="aside">{own.isAssumed ? 'yours' : own.note}</span>
              </li>
            ))}
          </ul>
        </Fragment>
      ))}
    </>
  );
}
