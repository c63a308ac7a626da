// Conjugate gradients in three passes over memory: x and p; the product with p·Ap; r with its norms.
import { copyInto, type Pausable, withoutPauses } from '@trefoil/core/internal';
import { breakdownOf, canStep } from '../breakdown.js';
import { iterationMs } from '../costs.js';
import type { Engine, Outcome, Round } from '../engine.js';
import type { Host } from '../host.js';
import { cycleSteps, productOf } from '../multigrid/cycle.js';
import type { Sparse } from '../multigrid/sparse.js';
import type { Problem } from '../problem.js';
import { refinementOf } from '../refine.js';
import type { Method } from '../settings.js';
import type { System } from '../system.js';
import type { SolveOptions } from '../types.js';
import { dot } from '../vectors.js';
import { type Module, paddedBytes, type Team, WasmMemory } from './memory.js';
import { Passes } from './vectors.js';

/** q = A p, which gives p·q. A function's arrays must survive whatever it allocates, so they are the host's. */
function prepareProduct(
  memory: WasmMemory,
  { size, matrix, multiplyScaled }: System,
  p: number,
  q: number,
): (team: Team) => number {
  if (matrix) return memory.prepare(productOf(q, memory.matrix(matrix), p), true);
  const [direction, product] = [new Float64Array(size), new Float64Array(size)];
  return () => {
    copyInto(direction, memory.view(p, size));
    multiplyScaled(direction, product);
    copyInto(memory.view(q, size), product);
    return dot(direction, product);
  };
}

function buildEngine(module: Module, memory: WasmMemory, system: System): Engine {
  const { size, hierarchy } = system;
  const [x, r, p, q, best] = [0, 1, 2, 3, 4].map(() => memory.vector(size));
  const z = hierarchy ? memory.vector(size) : r;
  const passes = new Passes(memory, size);
  const steps = hierarchy ? cycleSteps(hierarchy, memory, r, z) : [];
  let [weights, weightsRoom] = [0, 0];
  let multiply: (team: Team) => number;
  let cycle: (typeof multiply)[];
  const load = (): void => {
    weightsRoom ||= system.weights ? memory.vector(size) : 0;
    weights = system.weights ? weightsRoom : 0;
    if (system.weights) copyInto(memory.view(weights, size), system.weights);
    multiply = prepareProduct(memory, system, p, q);
    cycle = steps.map((step) => memory.prepare(step, step === steps.at(-1)));
  };
  load();

  function* run(round: Round): Pausable<Outcome> {
    let team = module.team(iterationMs(system), round.workers);
    // The padding too, which a breakdown may have filled with NaN.
    for (const vector of [x, r, p, q, z, best]) passes.clear(team, vector);
    for (const { y, matrix } of steps)
      memory.view(y, paddedBytes(matrix.fields[0]) / 8).fill(0, matrix.fields[0]);
    copyInto(memory.view(r, size), round.rhs);
    let [squares, weighted] = passes.reduceResidual(team, r, q, 0, weights);
    const firstNorm = Math.sqrt(weighted);
    const outcome = (end: Outcome['end']): Outcome => ({
      end,
      last: memory.view(x, size),
      earlier: end === 'reached' ? [] : [memory.view(best, size)],
    });
    // x lags by one step of `alpha`, so an iterate needs saving only once the next is known to be worse.
    let [alpha, previousRho, leastShare, isLeast] = [0, Number.POSITIVE_INFINITY, 1, false];

    for (let iteration = 1; ; iteration++) {
      // z = M r, whose last step gives r·z.
      const rho = cycle.reduce((_, step) => step(team), squares);
      passes.advance(team, x, p, z, alpha, rho / previousRho);
      const curvature = multiply(team);
      if (!canStep(rho, curvature)) return outcome(breakdownOf(system, memory.view(p, size)));
      [alpha, previousRho] = [rho / curvature, rho];

      [squares, weighted] = passes.reduceResidual(team, r, q, alpha, weights);
      const share = Math.sqrt(weighted) / firstNorm;
      if (isLeast && !(share < leastShare)) passes.copy(team, best, x);
      isLeast = share < leastShare;
      if (isLeast) leastShare = share;
      round.report(share);
      if (share <= round.share || iteration === round.maxIterations) {
        passes.advance(team, x, p, z, alpha, 0);
        return outcome(share <= round.share ? 'reached' : 'limit');
      }
      yield;
      // The iterations so far may have earned the pool its start.
      team = module.team(iterationMs(system), round.workers);
    }
  }
  return {
    run,
    *reload() {
      yield;
      memory.replace(system.matrix as Sparse);
      load();
    },
    destroy: () => memory.free(),
  };
}

/** `root` is the host of the problem's pattern. */
export function wasmMethod(
  module: Module,
  problem: Problem,
  root: Host,
  options: SolveOptions,
): Pausable<Method> {
  const createEngine = (system: System): Engine => {
    const memory = new WasmMemory(module, system.host);
    return memory.guard(() => buildEngine(module, memory, system));
  };
  return refinementOf(problem, root, options, 'cpuMs', withoutPauses(createEngine));
}
