import type { AnyArray, Options } from '@trefoil/core';
import { type BackendLoaders, once, runOnBackend } from '@trefoil/core/internal';
import { estimateOfParts } from '../costs.js';
import type { PartsJob } from './job.js';
import { runPartsReference } from './reference.js';

const loadPartsOnWasm = once(async () => (await import('./wasm.js')).loadPartsOnWasm());
const importPartsOnWebgpu = once(() => import('./webgpu.js'));

export function reduceParts(job: PartsJob, options: Options): Promise<AnyArray> {
  const loaders: BackendLoaders<PartsJob, AnyArray> = {
    reference: async () => runPartsReference,
    wasm: loadPartsOnWasm,
    webgpu: async () => (await importPartsOnWebgpu()).loadPartsOnWebgpu(options),
  };
  return runOnBackend(options, estimateOfParts(job), loaders, job);
}
