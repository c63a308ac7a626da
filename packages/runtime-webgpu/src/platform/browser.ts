import { TrefoilError } from '@trefoil/core';

export interface Platform {
  /** Dawn lives only as long as this object, so a platform is kept for good. */
  gpu: GPU;
  /** Where the driver came from. */
  source: string;
}

export async function openPlatform(): Promise<Platform> {
  const gpu = globalThis.navigator?.gpu;
  if (!gpu) {
    throw new TrefoilError(
      'backend-unavailable',
      'navigator.gpu is missing: WebGPU needs a current browser and https or localhost',
    );
  }
  return { gpu, source: 'navigator.gpu' };
}
