import { TrefoilError } from '@trefoil/core';
import { once } from '@trefoil/core/internal';
import { openPlatform } from '#platform';

export interface AdapterDescription {
  name: string;
  software: boolean;
  /** Where the driver came from. */
  source: string;
  /** The smallest and largest subgroup, where the adapter has subgroups. */
  subgroupSizes: [number, number] | undefined;
  features: string[];
  limits: Record<string, number>;
}

/** A failure is not kept: a driver may be installed before the next call. */
const getPlatform = once(openPlatform);

/** What `navigator.gpu` is in a browser: in Node.js, Dawn on the driver that Trefoil found. */
export async function getGpu(): Promise<GPU> {
  return (await getPlatform()).gpu;
}

export function adapterName({ vendor, architecture, device, description }: GPUAdapterInfo): string {
  return (
    [device || `${vendor} ${architecture}`.trim(), description].filter(Boolean).join(', ') ||
    'unnamed adapter'
  );
}

export function isSoftware(info: GPUAdapterInfo): boolean {
  return info.isFallbackAdapter || /swiftshader|llvmpipe|lavapipe|basic.render/i.test(adapterName(info));
}

/** A device of an older browser has no `adapterInfo`, and counts as hardware. */
export function isSoftwareDevice({ adapterInfo }: GPUDevice): boolean {
  return Boolean(adapterInfo) && isSoftware(adapterInfo);
}

export function limitsOf(adapter: GPUAdapter): Record<string, number> {
  const limits: Record<string, number> = {};
  // The limits are getters on the prototype, which only `for…in` walks.
  for (const name in adapter.limits) {
    const value = adapter.limits[name as keyof GPUSupportedLimits];
    if (typeof value === 'number') limits[name] = value;
  }
  return limits;
}

/** Fresh adapters, fastest first. WebGPU has no list of them: these are its answers to the two power preferences. */
export async function requestAdapters(): Promise<GPUAdapter[]> {
  const { gpu } = await getPlatform();
  // Firefox leaves every name empty, and the first answer must then stand for both.
  const adapters = new Map<string, GPUAdapter>();
  for (const powerPreference of ['high-performance', 'low-power'] as const) {
    const adapter = await gpu.requestAdapter({ powerPreference }).catch(() => null);
    if (adapter && !adapters.has(adapterName(adapter.info))) adapters.set(adapterName(adapter.info), adapter);
  }
  if (adapters.size === 0)
    throw new TrefoilError('backend-unavailable', 'no WebGPU adapter: the system offers none');
  return [...adapters.values()];
}

/** What this machine offers, fastest first. Rejects with `backend-unavailable`, and the cause, if nothing. */
export async function describeAdapters(): Promise<AdapterDescription[]> {
  const { source } = await getPlatform();
  return (await requestAdapters()).map((adapter) => {
    const { subgroupMinSize = 4, subgroupMaxSize = 128 } = adapter.info;
    return {
      name: adapterName(adapter.info),
      software: isSoftware(adapter.info),
      source,
      subgroupSizes: adapter.features.has('subgroups') ? [subgroupMinSize, subgroupMaxSize] : undefined,
      features: [...adapter.features].sort(),
      limits: limitsOf(adapter),
    };
  });
}
