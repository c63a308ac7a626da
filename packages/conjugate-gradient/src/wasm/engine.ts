// Conjugate gradients in three passes over memory: x and p; the product with p·Ap; r with its norms.
import { getWasmRuntime } from '@trefoil/runtime-wasm';
import { breakdownOf, type Engine, type Outcome, type Round, type Steps } from '../engine.js';
import { cycleSteps, productOf } from '../multigrid/cycle.js';
import type { System } from '../system.js';
import { dot } from '../vectors.js';
import { loadModule, type Module, paddedBytes, WasmMemory } from './memory.js';

/** q = A p, which gives p·q. A function's arrays must survive whatever it allocates, so they are the host's. */
function prepareProduct(
  memory: WasmMemory,
  { size, matrix, multiplyScaled }: System,
  p: number,
  q: number,
): () => number {
  if (matrix) return memory.prepare(productOf(q, memory.matrix(matrix), p), true);
  const [direction, product] = [new Float64Array(size), new Float64Array(size)];
  return () => {
    direction.set(memory.view(p, size));
    multiplyScaled(direction, product);
    memory.view(q, size).set(product);
    return dot(direction, product);
  };
}

function buildEngine({ kernels }: Module, memory: WasmMemory, system: System): Engine {
  const { size, hierarchy } = system;
  const bytes = paddedBytes(size);
  const [x, r, p, q, best] = [0, 1, 2, 3, 4].map(() => memory.vector(size));
  const z = hierarchy ? memory.vector(size) : r;
  const sums = memory.vector(2);
  const weights = system.weights ? memory.vector(size) : 0;
  if (system.weights) memory.view(weights, size).set(system.weights);
  const multiply = prepareProduct(memory, system, p, q);
  const steps = hierarchy ? cycleSteps(hierarchy, memory, r, z) : [];
  const cycle = steps.map((step) => memory.prepare(step, step === steps.at(-1)));

  /** r −= α q. Gives the weighted norm. */
  const reduceResidual = (alpha: number): number => {
    kernels.reduceResidual(bytes, r, q, alpha, weights, sums);
    return Math.sqrt(memory.view(sums, 2)[1]);
  };
  /** z = M r. Gives r·z. */
  const precondition = (): number => cycle.reduce((_, step) => step(), memory.view(sums, 2)[0]);

  function* run(round: Round): Steps<Outcome> {
    // The padding too, which a breakdown may have filled with NaN.
    for (const vector of [x, r, p, q, z, best]) memory.view(vector, bytes / 8).fill(0);
    for (const { y, matrix } of steps)
      memory.view(y, paddedBytes(matrix.fields[0]) / 8).fill(0, matrix.fields[0]);
    memory.view(r, size).set(round.rhs);
    const firstNorm = reduceResidual(0);
    const outcome = (end: Outcome['end']): Outcome => ({
      end,
      last: memory.view(x, size),
      earlier: end === 'reached' ? [] : [memory.view(best, size)],
    });
    // x lags by one step of `alpha`, so an iterate needs saving only once the next is known to be worse.
    let [alpha, previousRho, leastShare, isLeast] = [0, Number.POSITIVE_INFINITY, 1, false];

    for (let iteration = 1; ; iteration++) {
      const rho = precondition();
      kernels.advance(bytes, x, p, z, alpha, rho / previousRho);
      const curvature = multiply();
      const breakdown = breakdownOf(rho, curvature);
      if (breakdown) return outcome(breakdown);
      [alpha, previousRho] = [rho / curvature, rho];

      const share = reduceResidual(alpha) / firstNorm;
      if (isLeast && !(share < leastShare)) memory.view(best, size).set(memory.view(x, size));
      isLeast = share < leastShare;
      if (isLeast) leastShare = share;
      round.report(share);
      if (share <= round.share || iteration === round.maxIterations) {
        kernels.advance(bytes, x, p, z, alpha, 0);
        return outcome(share <= round.share ? 'reached' : 'limit');
      }
      yield;
    }
  }
  return { run, destroy: () => memory.free() };
}

export function createWasmEngine(module: Module, system: System): Engine {
  const memory = new WasmMemory(module, system.host);
  return memory.guard(() => buildEngine(module, memory, system));
}

export async function loadWasmEngine(): Promise<(system: System) => Engine> {
  const module = await loadModule(getWasmRuntime());
  return (system) => createWasmEngine(module, system);
}
