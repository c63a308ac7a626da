import { elementTypeOf } from '@trefoil/core';
import { repeat } from '@trefoil/core/internal';
import { sum } from '../reference/index.js';
import type { Summer, WithSummer } from './summer.js';

function cpuSummer(count: number, compute: () => number | bigint): Summer {
  return {
    roundings: { f32: 0, f64: count },
    async run(times) {
      const { result, ms } = await repeat(compute, times);
      return { sum: result, ms };
    },
  };
}

export const onReference: WithSummer = (values, use) => use(cpuSummer(values.length, () => sum(values)));

export const onWasm: WithSummer = async (values, use) => {
  const wasm = await (await import('../wasm/index.js')).loadReduction();
  // The sample times data in place, but that must leave room in WASM's 4 GiB.
  if (values.byteLength > 2 ** 31) return use(cpuSummer(values.length, () => wasm.sum(values)));
  const resident = wasm.allocate(elementTypeOf(values), values.length);
  try {
    resident.view.set(values);
    return await use(cpuSummer(values.length, () => wasm.sum(resident)));
  } finally {
    resident.free();
  }
};
