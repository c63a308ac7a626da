import type { Task } from './protocol.js';

/** A worker loads only the task that it is asked for. */
export const TASKS = {
  compareSums: async () => (await import('../pages/reduction/compare.js')).compareSums,
  countDigits: async () => (await import('../pages/reduction/digits.js')).countDigits,
  sweepSizes: async () => (await import('../pages/reduction/sweep.js')).sweepSizes,
  compareFilters: async () => (await import('../pages/atomics/compare.js')).compareFilters,
  sweepShares: async () => (await import('../pages/atomics/sweep.js')).sweepShares,
  loadPhoto: async () => (await import('../photos/load.js')).loadPhoto,
  blur: async () => (await import('../pages/convolution/blur.js')).blur,
  compareBlurs: async () => (await import('../pages/convolution/compare.js')).compareBlurs,
  loadSystem: async () => (await import('../pages/conjugate-gradient/load.js')).loadSystem,
  converge: async () => (await import('../pages/conjugate-gradient/converge.js')).converge,
  compareSolves: async () => (await import('../pages/conjugate-gradient/compare.js')).compareSolves,
  segment: async () => (await import('../pages/segmentation/segment.js')).segment,
  compareTrees: async () => (await import('../pages/segmentation/compare.js')).compareTrees,
  runExample: async () => (await import('../pages/primitives/example.js')).runExample,
  comparePrimitives: async () => (await import('../pages/primitives/compare.js')).comparePrimitives,
  sweepPrimitive: async () => (await import('../pages/primitives/sweep.js')).sweepPrimitive,
  checkShader: async () => (await import('../pages/shader/check.js')).checkShader,
};

export type TaskName = keyof typeof TASKS;

type TaskOf<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
export type InputOf<Name extends TaskName> = Parameters<TaskOf<Name>>[0];
export type StateOf<Name extends TaskName> = TaskOf<Name> extends Task<never, infer State> ? State : never;
