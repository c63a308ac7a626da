import { BACKENDS, type Backend } from '@trefoil/core';
import type { ComponentChildren, VNode } from 'preact';
import { BACKEND_NAMES } from '../backends.js';
import { formatMs, formatRough } from '../format.js';
import type { Comparison, Outcome } from '../measure/compare.js';
import type { Job } from '../tasks/use-task.js';
import { Panel } from './panel.js';
import { Result } from './result.js';

const VERDICTS = { pass: '✓ Pass', fail: '✕ Wrong', error: '✕ Failed', unavailable: 'Not available' };

function speedOf(backend: Backend, ms: number, referenceMs: number | undefined): string {
  if (backend === 'reference' || !referenceMs) return 'The baseline';
  if (ms > referenceMs) return `${formatRough(ms / referenceMs)} × the reference's time`;
  return `${formatRough(referenceMs / ms)} × as fast as the reference`;
}

function Card({ backend, state }: { backend: Backend; state: Partial<Comparison> }): VNode {
  const { verdict, detail, ms, firstMs, caveat, fault }: Partial<Outcome> = state[backend] ?? {};
  const slowestMs = Math.max(...BACKENDS.map((each) => state[each]?.ms ?? 0));
  return (
    <article class={`backend ${backend}`} aria-label={BACKEND_NAMES[backend]}>
      <header>
        <h3>{BACKEND_NAMES[backend]}</h3>
        {verdict && <span class={`badge ${caveat ? 'notice' : verdict}`}>{caveat ?? VERDICTS[verdict]}</span>}
      </header>
      <p class="time">{ms === undefined ? '–' : formatMs(ms)}</p>
      <div class="bar">
        <i style={{ width: ms ? `${Math.max(1, (100 * ms) / slowestMs)}%` : '0' }} />
      </div>
      <p class="detail">{detail}</p>
      {fault && <p class="error">{fault}</p>}
      {ms !== undefined && firstMs !== undefined && (
        <p class="aside">
          {speedOf(backend, ms, state.reference?.ms)} <br />
          First call, with loading: {formatMs(firstMs)}
        </p>
      )}
    </article>
  );
}

function namesOf(backends: Backend[]): string {
  return new Intl.ListFormat('en-GB').format(backends.map((backend) => BACKEND_NAMES[backend]));
}

function verdictOf(state: Partial<Comparison>): string {
  const tried = BACKENDS.filter((backend) => state[backend]?.verdict !== 'unavailable');
  const failed = tried.filter((backend) => state[backend]?.verdict !== 'pass');
  if (failed.length > 0) return `${namesOf(failed)} did not pass.`;
  const short = tried.filter((backend) => state[backend]?.caveat);
  if (short.length > 0) return `${state[short[0]]?.caveat}: ${namesOf(short)} found no answer.`;
  return `${['The reference meets', 'Both backends that can run here meet', 'All three meet'][tried.length - 1]} the contract.`;
}

interface BackendCardsProps {
  job: Job<Comparison>;
  /** What the contract asks, in a sentence. */
  rule: string;
  /** Controls. */
  children?: ComponentChildren;
}

/** The three backends' times and verdicts, side by side. */
export function BackendCards({ job, rule, children }: BackendCardsProps): VNode {
  const { state } = job;
  return (
    <Panel title="Three backends, on this machine" job={job}>
      {children && <div class="controls">{children}</div>}
      <Result job={job}>
        <p class="subject">{state.subject}</p>
        <div class="backends">
          {BACKENDS.map((backend) => (
            <Card key={backend} backend={backend} state={state} />
          ))}
        </div>
      </Result>
      <p class="caption">
        <strong role="status">{job.status === 'done' && `${verdictOf(state)} `}</strong>
        {rule} A time is that of a whole call, with any copies to the GPU and back.
      </p>
    </Panel>
  );
}
