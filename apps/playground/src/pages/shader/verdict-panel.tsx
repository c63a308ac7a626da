import type { VNode } from 'preact';
import { useContext, useEffect, useRef } from 'preact/hooks';
import { MachineContext } from '../../machine.js';
import type { Job } from '../../tasks/use-task.js';
import { Alert } from '../../ui/alert.js';
import { Panel } from '../../ui/panel.js';
import { Result } from '../../ui/result.js';
import type { Reveal } from './fault-card.js';
import { Report } from './report.js';
import type { Verdict } from './verdict.js';

interface VerdictPanelProps {
  checking: Job<{ verdict: Verdict }>;
  /** Since the check began. */
  isEdited: boolean;
  /** The visitor asked for this check, and is waiting to see it. */
  isAwaited: boolean;
  reveal: Reveal;
  /** For a shader of the visitor's own that has a job. */
  dropJob: (() => void) | undefined;
}

export function VerdictPanel({ checking, isEdited, isAwaited, reveal, dropJob }: VerdictPanelProps): VNode {
  const { adapter } = useContext(MachineContext);
  const { error, finished } = checking;
  const { verdict } = finished;
  const current = isEdited ? undefined : verdict;
  const headline = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    if (current && isAwaited) headline.current?.scrollIntoView({ block: 'nearest' });
  }, [verdict]);

  // An earlier check's verdict is not shown. A refusal goes out of date as a verdict does, so it takes its place.
  const job = { ...checking, state: finished, error: undefined };
  const change = isEdited && (verdict || error) ? 'the shader has changed since' : undefined;
  return (
    <Panel title="Verdict" job={job}>
      <div role="status" class="unseen">
        {current?.headline}
      </div>
      <Result job={job} change={change}>
        <Alert text={error} />
        {error && dropJob && (
          <p>
            <button type="button" onClick={dropJob}>
              Look for faults with no job
            </button>
          </p>
        )}
        {verdict && (
          <p class={`verdict ${verdict.outcome}`} ref={headline}>
            {verdict.headline}
          </p>
        )}
        {verdict && verdict.outcome !== 'fail' && !adapter && (
          <p class="caption">
            With no WebGPU here, only the sanitizer read the shader. It accepts some that a browser refuses.
          </p>
        )}
        {verdict && <Report verdict={verdict} reveal={current && reveal} />}
      </Result>
    </Panel>
  );
}
