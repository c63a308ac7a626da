import { BACKENDS, type Backend, isUnavailable, type Options, TrefoilError } from '@trefoil/core';
import { getWasmRuntime } from '@trefoil/runtime-wasm';
import { adapterName, getDevice, isSoftware, requestDevice } from '@trefoil/runtime-webgpu';
import type { BackendChoice, ComputeFlags } from './options.js';

export interface Missing {
  backend: Backend;
  reason: string;
}

export const HOW_TO_GET: Readonly<Record<Backend, string>> = {
  reference: '',
  wasm: 'Use Node.js 20.19 or later, without --jitless.',
  webgpu:
    "Install your GPU's driver, or Chrome or Chromium for their software adapter. On Debian, `trefoil setup` fetches one.",
};

export function isInCi(): boolean {
  return !['', '0', 'false'].includes((process.env.CI ?? '').toLowerCase());
}

export function describeDevice({ adapterInfo }: GPUDevice): string {
  return `${adapterName(adapterInfo)}${isSoftware(adapterInfo) ? ' (software)' : ''}`;
}

export interface Opened {
  backends: Backend[];
  missing: Missing[];
  device?: GPUDevice;
}

function openDevice(adapter: number | undefined): Promise<GPUDevice> {
  return adapter === undefined ? getDevice() : requestDevice({ adapter });
}

/** Finds out which of these backends can run. */
export async function openBackends(wanted: readonly Backend[], adapter?: number): Promise<Opened> {
  const opened: Opened = { backends: [], missing: [] };
  for (const backend of wanted) {
    try {
      if (backend === 'wasm') getWasmRuntime();
      if (backend === 'webgpu') opened.device = await openDevice(adapter);
      opened.backends.push(backend);
    } catch (error) {
      if (!isUnavailable(error)) throw error;
      opened.missing.push({ backend, reason: error.message });
    }
  }
  return opened;
}

/** A backend that was asked for runs or fails. `all` asks for each. */
export async function requireBackends(
  choice: Exclude<BackendChoice, 'auto'>,
  adapter?: number,
): Promise<Opened> {
  const opened = await openBackends(choice === 'all' ? BACKENDS : [choice], adapter);
  for (const { backend, reason } of opened.missing) {
    throw new TrefoilError('backend-unavailable', `the ${backend} backend is missing: ${reason}`);
  }
  return opened;
}

/** The library's options for each run that the flags ask for, the reference's first. */
export async function optionsFor({ backend = 'auto', device: adapter }: ComputeFlags): Promise<Options[]> {
  if (backend === 'auto') {
    return [{ backend, device: adapter === undefined ? undefined : await openDevice(adapter) }];
  }
  const { backends, device } = await requireBackends(backend, adapter);
  return backends.map((name) => ({ backend: name, device }));
}
