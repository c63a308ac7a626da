// A problem and its method, through changes of its values.
import { isBackendFault, type Pausable } from '@trefoil/core/internal';
import { MULTIGRID } from './costs.js';
import { handOver } from './hand-over.js';
import type { Host } from './host.js';
import { solveOutside } from './null-space.js';
import type { Problem } from './problem.js';
import type { Method, Open, Settings } from './settings.js';
import type { Solution } from './types.js';

/** Over the iterations with levels of their own: what a solve sets aside in case older ones fail. */
const RESERVE_SHARE = 1.25;

export class Updatable {
  problem: Problem;
  readonly #root: Host;
  readonly #open: Open;
  /** Undefined after a set-up that failed, which the next solve tries again. */
  #method: Method | undefined;
  #hasOldLevels = false;
  /** The most that a solve took with levels of its own. */
  #iterations: number = MULTIGRID.iterations;
  /** What solves with older levels took beyond that. They get new ones once it comes to the cost of those. */
  #lostIterations = 0;

  private constructor(root: Host, problem: Problem, open: Open) {
    [this.#root, this.problem, this.#open] = [root, problem, open];
  }

  /** It frees `root` when it is destroyed, or if it cannot be made. */
  static *create(root: Host, check: Pausable<Problem>, open: Open): Pausable<Updatable> {
    let made: Updatable | undefined;
    try {
      const own = new Updatable(root, yield* check, open);
      yield* own.#setUp(own.problem);
      made = own;
      return made;
    } finally {
      if (!made) root.free();
    }
  }

  *solve(settings: Settings): Pausable<Solution> {
    const [method, usual] = [this.#method as Method, this.#iterations];
    const spare = settings.maxIterations - Math.ceil(RESERVE_SHARE * usual);
    if (!this.#hasOldLevels || spare < usual || this.#lostIterations >= method.levelsCost)
      return yield* this.#solveAfresh(settings);
    const solution = yield* handOver(
      this.#root,
      settings,
      Math.min(usual + method.levelsCost, spare),
      (own) => solveOutside(this.problem.project, method, own),
      (own) => this.#solveAfresh(own),
    );
    if (this.#hasOldLevels) this.#lostIterations += Math.max(0, solution.iterations - usual);
    return solution;
  }

  /** `next` is from the problem's `withValues`. If this fails, the old values stay. */
  *update(next: Problem): Pausable<void> {
    let unused = next;
    const method = this.#method;
    [this.#method, this.#hasOldLevels] = [undefined, false];
    try {
      if (method && (yield* tryUpdate(method, next)))
        [this.#method, this.#hasOldLevels] = [method, method.levelsCost > 0];
      else yield* this.#setUp(next);
      [unused, this.problem] = [this.problem, next];
    } finally {
      unused.host.free();
    }
  }

  destroy(): void {
    this.#method?.destroy();
    this.#method = undefined;
    this.#root.free();
  }

  *#setUp(problem: Problem): Pausable<void> {
    this.#method?.destroy();
    [this.#method, this.#hasOldLevels, this.#lostIterations] = [undefined, false, 0];
    this.#method = yield* this.#open(problem);
  }

  *#solveAfresh(given: Settings): Pausable<Solution> {
    let settings = given;
    if (!this.#method || this.#hasOldLevels) {
      settings = { ...given, b: given.b.slice(), x0: given.x0?.slice() };
      yield* this.#setUp(this.problem);
    }
    const solution = yield* solveOutside(this.problem.project, this.#method as Method, settings);
    if (solution.converged) this.#iterations = Math.max(this.#iterations, solution.iterations);
    return solution;
  }
}

/** Destroys the method unless it took the values. */
function* tryUpdate(method: Method, problem: Problem): Pausable<boolean> {
  let isTaken = false;
  try {
    isTaken = yield* method.update(problem);
  } catch (error) {
    if (!isBackendFault(error)) throw error;
  } finally {
    if (!isTaken) method.destroy();
  }
  return isTaken;
}
