import { timeCalls } from '@trefoil/core/internal';
import { convolve } from '../reference/index.js';
import type { Input } from './input.js';
import { BUDGET_MS, type Variant } from './variant.js';

async function measure(name: string, filter: () => Float32Array): Promise<Variant> {
  const { result, ...timed } = await timeCalls(filter, BUDGET_MS);
  return { name, parts: [{ name: 'both passes', ...timed }], result };
}

export async function onReference(input: Input): Promise<Variant[]> {
  return [
    await measure('plain loops', () => convolve(input, { kernelX: input.taps, kernelY: input.taps }).data),
  ];
}

export async function onWasm(input: Input): Promise<Variant[]> {
  const wasm = await (await import('../wasm/index.js')).loadConvolution();
  const [data, result] = [wasm.allocate('f32', input.data.length), wasm.allocate('f32', input.data.length)];
  try {
    data.view.set(input.data);
    const variant = await measure('ring of rows', () => {
      wasm.convolve({ ...input, data }, { kernelX: input.taps, kernelY: input.taps }, result);
      return result.view;
    });
    return [{ ...variant, result: result.view.slice() }];
  } finally {
    data.free();
    result.free();
  }
}
