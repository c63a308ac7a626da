import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { Job } from '../tasks/use-task.js';
import { Alert } from './alert.js';

const WORDS = {
  waiting: 'Waiting its turn',
  running: 'Starting',
  done: '',
  failed: '',
  cancelled: 'Cancelled',
};

/** One button for both uses, so that it keeps the keyboard's focus. */
function JobBar({ job }: { job: Job }): VNode {
  const { status, isBusy, progress } = job;
  const isRunning = status === 'running';
  return (
    <div class="job">
      <span class="job-text">{(isRunning && progress?.text) || WORDS[status]}</span>
      {isRunning && (
        <progress key={progress?.share === undefined} aria-label="Progress" value={progress?.share} />
      )}
      <button type="button" onClick={isBusy ? job.cancel : job.rerun}>
        {isBusy ? 'Cancel' : 'Run again'}
      </button>
    </div>
  );
}

interface PanelProps {
  title: string;
  /** The work whose progress and errors it shows. */
  job?: Job;
  children: ComponentChildren;
}

export function Panel({ title, job, children }: PanelProps): VNode {
  const id = useId();
  return (
    <section class="panel" aria-labelledby={id} data-status={job?.status}>
      <header>
        <h2 id={id}>{title}</h2>
        {job && <JobBar job={job} />}
      </header>
      <Alert text={job?.error} />
      {children}
    </section>
  );
}
