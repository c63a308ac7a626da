import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { installFromCondaForge } from './conda-forge.js';

/**
 * @param {string} lanes
 * @returns {Record<string, string> | undefined} the environment that selects lavapipe, if this machine can have it
 */
export function lavapipeWith(lanes) {
  const prefix =
    process.platform === 'linux' && installFromCondaForge('lavapipe', ['mesa-lavapipe', 'libvulkan-loader']);
  if (!prefix) return undefined;
  const folder = join(prefix, 'share', 'vulkan', 'icd.d');
  const [manifest] = readdirSync(folder).filter((file) => file.startsWith('lvp_icd'));
  return {
    VK_DRIVER_FILES: join(folder, manifest),
    LD_LIBRARY_PATH: join(prefix, 'lib'),
    LP_NATIVE_VECTOR_WIDTH: String(32 * Number(lanes)),
    // Mesa's cache does not tell the widths apart, and a texture's code from another one crashes.
    MESA_SHADER_CACHE_DIR: join(prefix, `shaders-${lanes}`),
  };
}
