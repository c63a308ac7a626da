// The solvers that the package's entries hand out.
import { TrefoilError } from '@trefoil/core';
import { invalidArgument } from '@trefoil/core/internal';
import { type Engine, runLater, runNow, type Steps } from './engine.js';
import { Refinement } from './refine.js';
import { checkSettings, type Settings } from './settings.js';
import type { System } from './system.js';
import type { SetupOptions, Solution, SolveOptions, Solver, Vector } from './types.js';

function destroyed(): TrefoilError {
  return new TrefoilError('invalid-argument', 'this solver was destroyed');
}

function settingsOf(system: System, b: Vector, own: SolveOptions, defaults: SolveOptions): Settings {
  const { preconditioner = system.preconditioner } = (own ?? {}) as SetupOptions;
  if (preconditioner !== system.preconditioner) {
    throw invalidArgument(
      'preconditioner',
      preconditioner,
      `what the solver was made with, ${system.preconditioner}`,
    );
  }
  return checkSettings(system.size, b, own, defaults);
}

export function synchronousSolver(system: System, engine: Engine, defaults: SolveOptions): Solver<Solution> {
  const refinement = new Refinement(system);
  let isDestroyed = false;
  let isBusy = false;
  return {
    solve(b, options = {}) {
      if (isDestroyed) throw destroyed();
      if (isBusy) throw new TrefoilError('invalid-argument', 'a solver cannot be used from its own callback');
      const settings = settingsOf(system, b, options, defaults);
      isBusy = true;
      try {
        return runNow(refinement.solve(settings, engine), settings.signal);
      } finally {
        isBusy = false;
        if (isDestroyed) engine.destroy();
      }
    },
    destroy() {
      isDestroyed = true;
      if (!isBusy) engine.destroy();
    },
  };
}

/** Solves take turns, since they share the engine's vectors. `destroy` lets those that were asked for finish. */
export function asynchronousSolver(
  system: System,
  engine: Engine,
  defaults: SolveOptions,
  takeOver?: () => Steps<Engine>,
): Solver {
  const refinement = new Refinement(system);
  let turn: Promise<unknown> = Promise.resolve();
  let waiting = 0;
  let isDestroyed = false;
  const release = (): void => {
    if (isDestroyed && waiting === 0) engine.destroy();
  };
  return {
    async solve(b, options = {}) {
      if (isDestroyed) throw destroyed();
      const settings = settingsOf(system, b, options, defaults);
      const solution = turn.then(() =>
        runLater(refinement.solve(settings, engine, takeOver), settings.signal),
      );
      turn = solution.catch(() => {});
      waiting++;
      try {
        return await solution;
      } finally {
        waiting--;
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

export function solveOnce(solver: Solver<Solution>, b: Vector): Solution {
  try {
    return solver.solve(b);
  } finally {
    solver.destroy();
  }
}
