import type { Settings } from './settings.js';

export interface Shape {
  threads: number;
  blocks: number;
}

export function elementsPerThread(kernel: number): number {
  return kernel < 3 ? 1 : 2;
}

/** The CUDA sample's launch shape for one pass over `count` elements. */
export function shapeOf(count: number, { kernel, threads: maxThreads, maxBlocks }: Settings): Shape {
  const wanted = Math.ceil(count / elementsPerThread(kernel));
  let threads = 1;
  while (threads < Math.min(wanted, maxThreads)) threads *= 2;
  const blocks = Math.ceil(wanted / threads);
  return { threads, blocks: kernel >= 6 ? Math.min(blocks, maxBlocks) : blocks };
}

/** Each dispatch takes a slice of its pass's input that fits one binding. */
export interface Slice extends Shape {
  start: number;
  count: number;
  /** Where its sums begin among the pass's. */
  firstOutput: number;
}

export interface Pass {
  slices: Slice[];
  sumCount: number;
}

/** The passes on the device, each reducing the sums of the one before. The host adds what the last leaves. */
export function planPasses(settings: Settings, sliceLength: number): Pass[] {
  const passes: Pass[] = [];
  const hasWork = (count: number): boolean =>
    passes.length === 0 ? count > 0 : !settings.cpuFinal && count > settings.cpuThreshold;
  for (let count = settings.n; hasWork(count); count = passes[passes.length - 1].sumCount) {
    const pass: Pass = { slices: [], sumCount: 0 };
    for (let start = 0; start < count; start += sliceLength) {
      const length = Math.min(sliceLength, count - start);
      const shape = shapeOf(length, settings);
      pass.slices.push({ ...shape, start, count: length, firstOutput: pass.sumCount });
      pass.sumCount += shape.blocks;
    }
    passes.push(pass);
  }
  return passes;
}

/** A thread adds its elements one by one. WGSL may then combine a workgroup's in any order. */
export function depthOf({ slices }: Pass): number {
  return Math.max(
    ...slices.map(({ count, threads, blocks }) => Math.ceil(count / (threads * blocks)) + 1 + threads),
  );
}
