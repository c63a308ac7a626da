// The GPU iterates in f32. Under `auto`, what that cannot finish goes on in f64, from the best x so far.
import { awaited } from '@trefoil/core/internal';
import { type Method, usualLimit } from './settings.js';
import type { Progress } from './types.js';

/** `openCpu` is called for each solve that needs it, and gives the same method each time. */
export function finishOnCpu(gpu: Method, openCpu: () => Promise<Method>): Method {
  let cpu: Method | undefined;
  return {
    *solve(settings) {
      const { maxIterations, onProgress } = settings;
      const b = settings.b.slice();
      // f32 can wander for ever without stalling, so it gets no more than half of the usual limit.
      const limit = Math.min(maxIterations, usualLimit(b.length) / 2);
      const keepsLast = settings.keepsLast && limit === maxIterations;
      const first = yield* gpu.solve({ ...settings, maxIterations: limit, keepsLast, givesUpEarly: true });
      const done = first.iterations;
      if (first.converged || first.reason === 'not-positive-definite' || done >= maxIterations) return first;

      cpu = yield* awaited(openCpu());
      const rest = yield* cpu.solve({
        ...settings,
        b,
        x0: first.x,
        maxIterations: maxIterations - done,
        onProgress: (progress: Progress) =>
          onProgress?.({ ...progress, iteration: done + progress.iteration }),
      });
      return {
        ...rest,
        iterations: done + rest.iterations,
        history: first.history.concat(rest.history.slice(1)),
      };
    },
    destroy() {
      gpu.destroy();
      cpu?.destroy();
    },
  };
}
