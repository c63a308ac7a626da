// The GPU iterates in f32. What that cannot finish goes on in f64.
import { handOver, type Solve } from './hand-over.js';
import type { Problem } from './problem.js';
import type { Method, Open } from './settings.js';

/** f32 can wander for ever without stalling. In exact arithmetic, CG would end after as many iterations as there are rows. */
function limitOfF32(size: number): number {
  return Math.max(2 * size, 500);
}

/** `onReuse` hears of each further solve that the wide method takes. */
export function finishInF64(first: Problem, narrow: Method, openWide: Open, onReuse?: () => void): Method {
  let problem = first;
  let wide: Method | undefined;
  const finish: Solve = function* (settings) {
    if (wide) onReuse?.();
    wide ??= yield* openWide(problem);
    return yield* wide.solve(settings);
  };
  return {
    solve: (settings) =>
      handOver(problem.host, settings, limitOfF32(problem.size), (own) => narrow.solve(own), finish),
    levelsCost: narrow.levelsCost,
    update(next) {
      wide?.destroy();
      [problem, wide] = [next, undefined];
      return narrow.update(next);
    },
    destroy() {
      narrow.destroy();
      wide?.destroy();
    },
  };
}
