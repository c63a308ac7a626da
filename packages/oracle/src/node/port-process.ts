// A port's process: what it prints is held back, and it ends with everything that it started.
import { type ChildProcess, type SpawnOptions, spawn, spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { type RunOptions, timedOut } from '../check/runner.js';
import type { Failure } from '../contract/failure.js';
import { HAS_SHELL, killMarked, marking, newMark, tryKill } from './descendants.js';

/** A port may log, up to this much for each case. */
const MAX_PRINTED_BYTES = 2 ** 16;
const TAIL_BYTES = 2000;
const TAIL_LINES = 12;
/** How long to wait for the pipes of a process that was killed. */
const CLOSE_MS = 1000;

const running = new Set<PortProcess>();
let isHooked = false;

export interface Exit {
  status: number | null;
  signal: string | null;
}

export function crashOf({ status, signal }: Exit): Failure {
  const how = signal ? `it was ended by ${signal}` : `it exited with status ${status}`;
  return { message: `the port crashed: ${how}`, kind: 'crashed' };
}

export class PortProcess {
  readonly child: ChildProcess;
  readonly #closed: Promise<unknown>;
  readonly #mark = newMark();
  #ending: Exit | Error | undefined;
  #onEnd: () => void = () => {};
  #tail: Buffer = Buffer.alloc(0);
  #onPrint: (bytes: number) => void = () => {};

  constructor(
    program: string,
    args: readonly string[],
    options: SpawnOptions & { channel?: 'ipc' | 'pipe' } = {},
  ) {
    const [file, ...words] = [...(HAS_SHELL ? marking(this.#mark) : []), program, ...args];
    this.child = spawn(file, words, {
      ...options,
      stdio: ['ignore', 'pipe', 'pipe', options.channel ?? 'ignore', HAS_SHELL ? 'pipe' : 'ignore'],
      serialization: 'advanced',
      detached: process.platform !== 'win32',
      env: { ...process.env, TREFOIL_PORT_MARK: this.#mark },
    });
    const onEnd = (ending: Exit | Error): void => {
      this.#ending ??= ending;
      this.#onEnd();
    };
    this.child.once('exit', (status, signal) => onEnd({ status, signal })).on('error', onEnd);
    this.#closed = new Promise((resolve) => this.child.once('close', resolve));
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream?.on('data', (chunk: Buffer) => {
        this.#tail = Buffer.concat([this.#tail, chunk.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
        this.#onPrint(chunk.length);
      });
    }
    running.add(this);
    if (!isHooked) {
      process.on('exit', () => {
        for (const own of running) own.#kill();
      });
    }
    isHooked = true;
  }

  /** The end of what it printed since `watch` was last called. */
  get printed(): string | undefined {
    return this.#tail.toString().trimEnd().split('\n').slice(-TAIL_LINES).join('\n') || undefined;
  }

  /** Replaces the last listeners, which a promise would keep alive with their calls' arrays. `onError`: it did not start. */
  whenExited(onExit: (exit: Exit) => void, onError: (error: Error) => void): void {
    this.#onEnd = () =>
      this.#ending instanceof Error ? onError(this.#ending) : onExit(this.#ending as Exit);
    if (this.#ending) this.#onEnd();
  }

  /** Waits for `work` on so many cases, unless the port hangs or floods its output first. */
  async watch<Result>(
    work: Promise<Result>,
    cases: number,
    { limitMs, signal }: RunOptions,
  ): Promise<{ result: Result } | { failure: Failure }> {
    let stop: (failure: Failure) => void = () => {};
    const stopped = new Promise<{ failure: Failure }>((resolve) => {
      stop = (failure) => resolve({ failure });
    });
    const giveUp = (): void => stop(timedOut(limitMs));
    const timer = setTimeout(giveUp, signal?.aborted ? 0 : limitMs);
    let allowance = cases * MAX_PRINTED_BYTES;
    this.#tail = Buffer.alloc(0);
    this.#onPrint = (bytes) => {
      allowance -= bytes;
      if (allowance < 0) stop({ message: 'the port prints noise: over 64 KiB for each case', kind: 'noisy' });
    };
    signal?.addEventListener('abort', giveUp);
    try {
      return await Promise.race([stopped, work.then((result) => ({ result }))]);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', giveUp);
    }
  }

  async end(): Promise<void> {
    if (!running.delete(this)) return;
    this.#kill();
    await Promise.race([this.#closed, sleep(CLOSE_MS, undefined, { ref: false })]);
    for (const stream of this.child.stdio) stream?.destroy();
  }

  #kill(): void {
    const { pid, exitCode } = this.child;
    if (pid === undefined) return;
    if (process.platform !== 'win32') tryKill(-pid);
    else if (exitCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    killMarked(this.#mark);
  }
}
