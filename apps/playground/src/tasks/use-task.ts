import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Message } from './protocol.js';
import type { InputOf, StateOf, TaskName } from './registry.js';
import { Runner } from './runner.js';

export type Status = 'waiting' | 'running' | 'done' | 'failed' | 'cancelled';

export interface Job<State = object> {
  status: Status;
  /** Whether it is waiting or running. */
  isBusy: boolean;
  state: Partial<State>;
  /** Whether `state` is that of an earlier run, or there is none yet. `Result` marks it so. */
  isStale: boolean;
  /** `state`, once it is whole and that of the present input; otherwise empty. Downloads take this. */
  finished: Partial<State>;
  progress?: { text: string; share?: number };
  error?: string;
  cancel(): void;
  rerun(): void;
}

/** The loading of what a task works on. */
export interface Source {
  isBusy: boolean;
  cancel(): void;
}

interface TaskOptions {
  /** While it is busy the input is about to be replaced, so the task waits and its state is stale. */
  source?: Source;
  /** Holds the task back, or stops it for now. Tasks that are timed must not share the machine. */
  waits?: boolean;
  /** A new input lets the last one finish first, so that a slider's picture keeps moving. */
  follows?: boolean;
}

interface Seen extends Pick<Job, 'state' | 'progress' | 'error'> {
  /** The run that was last heard from. */
  request?: object;
  end?: Status;
  /** The run that gave `state`, which stays until a later one has a result. */
  author?: object;
}

function turnedTo(request: object, { state, author }: Seen): Seen {
  return { request, state, author };
}

function updated(seen: Seen, message: Message): Seen {
  const { request, author, state } = seen;
  if (message.kind === 'progress') return { ...seen, progress: message };
  if (message.kind !== 'result') return { ...seen, ...message, end: message.kind };
  return { ...seen, author: request, state: { ...(author === request && state), ...message.state } };
}

/** Runs a task in a worker whenever a field of its input changes. Without an input it waits. */
export function useTask<Name extends TaskName>(
  name: Name,
  input: InputOf<Name> | undefined,
  { source, waits = false, follows = false }: TaskOptions = {},
): Job<StateOf<Name>> {
  const runner = useMemo(() => new Runner(name), [name]);
  const [attempt, setAttempt] = useState(0);
  const request = useMemo(() => ({ input }), [attempt, ...Object.values(input ?? {})]);
  const [seen, setSeen] = useState<Seen>({ state: {} });
  const isReady = Boolean(input) && !source?.isBusy;
  const own = seen.request === request && !source?.isBusy ? seen : undefined;
  const status = own?.end ?? (waits || !isReady ? 'waiting' : 'running');
  const isRunning = status === 'running';

  useEffect(() => () => runner.close(), [runner]);
  useEffect(() => {
    if (!isRunning) return undefined;
    runner.enqueue({
      input: request.input,
      listen: (message) =>
        setSeen((last) => updated(last.request === request ? last : turnedTo(request, last), message)),
    });
    return follows ? undefined : () => runner.interrupt();
  }, [runner, request, isRunning, follows]);

  const state = seen.state as Partial<StateOf<Name>>;
  return {
    status,
    isBusy: isRunning || status === 'waiting',
    state,
    isStale: own?.author !== request,
    finished: status === 'done' ? state : {},
    progress: own?.progress,
    error: own?.error,
    cancel() {
      if (source?.isBusy) return source.cancel();
      runner.interrupt();
      setSeen((last) => ({ ...turnedTo(request, last), end: 'cancelled' }));
    },
    rerun: () => setAttempt(attempt + 1),
  };
}
