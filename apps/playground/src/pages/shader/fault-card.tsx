import type { FindingSite } from '@trefoil/sanitizer/reports';
import type { VNode } from 'preact';
import { formatCount } from '../../format.js';
import { RacePicture } from './race-picture.js';
import type { Fault } from './verdict.js';

export type Reveal = (site: FindingSite) => void;

/** Of a long line, as minified shaders have, this much is shown on each side. */
const CONTEXT = 80;

function Excerpt({ text, column, length }: FindingSite): VNode {
  const [from, to] = [column - 1, column - 1 + Math.min(length, CONTEXT)];
  return (
    <code>
      {from > CONTEXT && '…'}
      {text.slice(Math.max(0, from - CONTEXT), from).trimStart()}
      <mark>{text.slice(from, to)}</mark>
      {text.slice(to, to + CONTEXT)}
      {text.length > to + CONTEXT && '…'}
    </code>
  );
}

export function FaultCard({ fault, reveal }: { fault: Fault; reveal: Reveal | undefined }): VNode {
  const { title, isWarning, entryPoint, count, message, sites, trace, subgroupSize, doubts = [] } = fault;
  return (
    <article class="finding" data-warning={isWarning}>
      <h3>
        {title}{' '}
        <span class="aside">
          in {entryPoint}
          {count > 1 && `, ${formatCount(count)} times`}
          {typeof subgroupSize === 'number' && `, with subgroups of ${subgroupSize}`}
        </span>
      </h3>
      <p>{message}</p>
      {doubts.length > 0 && (
        <p class="notice">
          <strong>This may come of made-up inputs:</strong>{' '}
          {doubts.map(({ name, value }) => `${name} = ${value}`).join('; ')}. If your host could give these,
          the fault is real. Give your own with <code>{`// trefoil: assume(${doubts[0].name} = …)`}</code>
        </p>
      )}
      {sites.map((site, index) => (
        <button key={index} type="button" class="site" disabled={!reveal} onClick={() => reveal?.(site)}>
          <span>
            <strong>Line {site.line}</strong>: {site.note}
          </span>
          <Excerpt {...site} />
        </button>
      ))}
      {trace && <RacePicture {...trace} />}
    </article>
  );
}
