// The solvers that the package's entries hand out.
import type { Options, TrefoilError } from '@trefoil/core';
import {
  invalidArgument,
  refusal,
  runLater,
  runNow,
  throwIfAborted,
  unlessAborted,
  withMemoryCode,
} from '@trefoil/core/internal';
import { outsideNullSpace } from './null-space.js';
import type { Problem } from './problem.js';
import { checkSettings, type Method, type Settings } from './settings.js';
import type { SetupOptions, Solution, SolveOptions, Solver, Vector } from './types.js';

type Setup = Pick<Problem, 'size' | 'preconditioner' | 'project'>;

export type FixedSolver<Result = Promise<Solution>> = Omit<Solver<Result>, 'update'>;

export function destroyed(): TrefoilError {
  return refusal('this solver was destroyed');
}

function settingsOf(setup: Setup, b: Vector, own: SolveOptions, defaults: SolveOptions): Settings {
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

export function synchronousSolver(
  setup: Setup,
  plain: Method,
  defaults: SolveOptions,
): FixedSolver<Solution> {
  const method = outsideNullSpace(plain, setup.project);
  let isDestroyed = false;
  let isBusy = false;
  return {
    solve(b, options = {}) {
      if (isDestroyed) throw destroyed();
      if (isBusy) throw refusal('a solver cannot be used from its own callback');
      const settings = settingsOf(setup, b, options, defaults);
      isBusy = true;
      try {
        return runNow(method.solve(settings), settings.signal);
      } finally {
        isBusy = false;
        if (isDestroyed) method.destroy();
      }
    },
    destroy() {
      isDestroyed = true;
      if (!isBusy) method.destroy();
    },
  };
}

/** Solves take turns, since they share the method's vectors. `destroy` lets those that were asked for finish. */
export function asynchronousSolver(setup: Setup, plain: Method, defaults: SolveOptions): FixedSolver {
  const method = outsideNullSpace(plain, setup.project);
  let turn: Promise<unknown> = Promise.resolve();
  let waiting = 0;
  let isDestroyed = false;
  const release = (): void => {
    if (isDestroyed && waiting === 0) method.destroy();
  };
  return {
    async solve(b, options = {}) {
      if (isDestroyed) throw destroyed();
      const settings = settingsOf(setup, b, options, defaults);
      const before = turn;
      let endTurn = (): void => {};
      const own = new Promise<void>((resolve) => {
        endTurn = resolve;
      });
      turn = Promise.all([before, own]).then(() => {});
      try {
        // A solve copies its vectors in its first step, so only one that waits needs copies now.
        if (waiting++ > 0) {
          [settings.b, settings.x0] = [settings.b.slice(), settings.x0?.slice()];
          await unlessAborted(before, settings.signal);
        }
        throwIfAborted(settings.signal);
        // `runLater` may let other tasks go first, so that step is taken here.
        const steps = method.solve(settings);
        steps.next();
        return await runLater(steps, settings.signal);
      } catch (error) {
        throw withMemoryCode(error);
      } finally {
        waiting--;
        endTurn();
        release();
      }
    },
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

export function solveOnce(solver: FixedSolver<Solution>, b: Vector): Solution {
  try {
    return solver.solve(b);
  } finally {
    solver.destroy();
  }
}
