import type { ComponentChildren, VNode } from 'preact';
import type { Job } from '../tasks/use-task.js';
import { useSettled } from './use-settled.js';

function reasonOf({ status, isBusy }: Job): string {
  if (isBusy) return 'the new one is on its way';
  return status === 'cancelled' ? 'the new one was cancelled' : 'the new one failed';
}

interface ResultProps {
  job: Job;
  /** What has changed that does not start the job by itself. */
  change?: string;
  children: ComponentChildren;
}

/** Holds all that shows a job's state, and marks it while it is not that of the present choices. */
export function Result({ job, change, children }: ResultProps): VNode {
  const isOld = job.isStale && Object.keys(job.state).length > 0;
  // A result that is replaced in a moment, as under a slider, should not flicker.
  const lingers = useSettled(isOld && job.state);
  const isMarked = change !== undefined || (isOld && (lingers || !job.isBusy));
  return (
    <div class="result">
      <p class="stale" aria-live="polite">
        {isMarked && (
          <span>
            <strong>Out of date.</strong> This is an earlier result; {change ?? reasonOf(job)}.
          </span>
        )}
      </p>
      <div class="stack" data-stale={isMarked}>
        {children}
      </div>
    </div>
  );
}
