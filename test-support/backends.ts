import { BACKENDS, type Backend } from '../packages/core/dist/index.js';
import { getDevice } from '../packages/runtime-webgpu/dist/index.js';

const isInCi = !['', '0', 'false'].includes((process.env.CI ?? '').toLowerCase());

/** Without an adapter the WebGPU tests are skipped, except in CI, where their files fail. */
export const hasWebgpu: boolean = await getDevice().then(
  () => true,
  (error) => {
    if (isInCi || error.code !== 'backend-unavailable') throw error;
    console.warn(`SKIPPING THE WEBGPU TESTS: ${error.message}. \`trefoil doctor\` says how to get one.`);
    return false;
  },
);

export const backends: readonly Backend[] = BACKENDS.filter((backend) => backend !== 'webgpu' || hasWebgpu);
