// The solvers that the package's entries hand out.
import type { Options, TrefoilError } from '@trefoil/core';
import {
  inHostMemory,
  invalidArgument,
  type Pausable,
  refusal,
  runLater,
  runNow,
  throwIfAborted,
  unlessAborted,
} from '@trefoil/core/internal';
import type { Problem } from './problem.js';
import { checkSettings, type Settings } from './settings.js';
import type { SetupOptions, Solution, SolveOptions, Solver, Vector } from './types.js';
import type { Updatable } from './update.js';

function destroyed(): TrefoilError {
  return refusal('this solver was destroyed');
}

function settingsOf(setup: Problem, b: Vector, own: SolveOptions, defaults: SolveOptions): Settings {
  const madeWith: Options & SetupOptions = {
    backend: 'auto',
    ...defaults,
    preconditioner: (defaults as SetupOptions).preconditioner ?? setup.preconditioner,
  };
  for (const name of ['preconditioner', 'diagonal', 'nullSpace', 'backend', 'device'] as const) {
    const given = (own as typeof madeWith | null)?.[name];
    if (given !== undefined && given !== madeWith[name])
      throw invalidArgument(name, given, 'what the solver was made with');
  }
  return checkSettings(setup.size, b, own, defaults);
}

export function synchronousSolver(held: Updatable, defaults: SolveOptions): Solver<Solution> {
  let isDestroyed = false;
  let isBusy = false;
  const inTurn = <Result>(work: () => Result): Result => {
    if (isDestroyed) throw destroyed();
    if (isBusy) throw refusal('a solver cannot be used from its own callback');
    isBusy = true;
    try {
      return work();
    } finally {
      isBusy = false;
      if (isDestroyed) held.destroy();
    }
  };
  return {
    solve: (b, options = {}) =>
      inTurn(() => {
        const settings = settingsOf(held.problem, b, options, defaults);
        return runNow(held.solve(settings), settings.signal);
      }),
    update: (values) => inTurn(() => runNow(held.update(held.problem.withValues(values)))),
    destroy() {
      isDestroyed = true;
      if (!isBusy) held.destroy();
    },
  };
}

/** `runLater` may let other tasks go first, so the step that copies the caller's arrays is taken here. */
export async function runAtOnce<Result>(
  steps: Pausable<Result>,
  signal: AbortSignal | undefined,
): Promise<Result> {
  const first = steps.next();
  if (first.done) return first.value;
  if (first.value) await first.value;
  return runLater(steps, signal);
}

/** Solves and updates take turns, since they share the method. `destroy` lets those that were asked for finish. */
export function asynchronousSolver(held: Updatable, defaults: SolveOptions): Solver {
  let turn: Promise<unknown> = Promise.resolve();
  let waiting = 0;
  let isDestroyed = false;
  const release = (): void => {
    if (isDestroyed && waiting === 0) held.destroy();
  };
  const inTurn = async <Result>(
    steps: Pausable<Result>,
    signal: AbortSignal | undefined,
  ): Promise<Result> => {
    const before = turn;
    let endTurn = (): void => {};
    const own = new Promise<void>((resolve) => {
      endTurn = resolve;
    });
    turn = Promise.all([before, own]).then(() => {});
    try {
      if (waiting++ > 0) await unlessAborted(before, signal);
      throwIfAborted(signal);
      return await runAtOnce(steps, signal);
    } finally {
      waiting--;
      endTurn();
      release();
    }
  };
  return {
    solve: (b, options = {}) =>
      inHostMemory(() => {
        if (isDestroyed) throw destroyed();
        const settings = settingsOf(held.problem, b, options, defaults);
        // A solve copies its vectors in its first step, so only one that waits needs copies now.
        if (waiting > 0) [settings.b, settings.x0] = [settings.b.slice(), settings.x0?.slice()];
        return inTurn(held.solve(settings), settings.signal);
      }),
    update: (values) =>
      inHostMemory(() => {
        if (isDestroyed) throw destroyed();
        const next = held.problem.withValues(values);
        // One that is aborted before its turn never runs.
        return inTurn(held.update(next), defaults.signal).finally(
          () => next === held.problem || next.host.free(),
        );
      }),
    destroy() {
      isDestroyed = true;
      release();
    },
  };
}

/** For `solve`, where a function's size is that of b. */
export function withSizeOf<Given extends SetupOptions>(b: Vector, options: Given): Given {
  if (typeof options !== 'object' || options === null) throw invalidArgument('options', options, 'an object');
  return { ...options, size: options.size ?? b?.length };
}

export function solveOnce(solver: Solver<Solution>, b: Vector): Solution {
  try {
    return solver.solve(b);
  } finally {
    solver.destroy();
  }
}
