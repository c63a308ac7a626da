// How much work a call is, for the choice of backend and of threads.
import { type Estimate, estimate } from '@trefoil/core/internal';
import type { Shape } from './job.js';

/** For an edge, on one WASM thread. */
const MS = { serial: 21e-6, threaded: 11e-6 };

/** The part of the work that threads can share. */
export function threadedMs({ edgeCount }: Shape): number {
  return edgeCount * MS.threaded;
}

export function estimateOf(shape: Shape, workers?: number): Estimate {
  const { edgeCount } = shape;
  const layout = shape.kind === 'image' ? `${shape.channels} ${shape.directions}` : 'graph';
  const work = { elements: edgeCount, bytes: 12 * edgeCount, kernelMs: threadedMs(shape) };
  const shared = estimate(`segment ${shape.type} ${layout}`, work, workers);
  return { ...shared, cpuMs: shared.cpuMs + edgeCount * MS.serial };
}
