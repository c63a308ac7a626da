import { ErrorWatch } from './error-watch.js';
import { perDevice } from './per-device.js';

const PROBE = 'enable subgroups; @compute @workgroup_size(1) fn main(@builtin(subgroup_id) id: u32) {}';

/**
 * Whether the device has subgroups, and WGSL numbers them. A device does not say which WGSL it speaks, and outside
 * a browser only its maker could. So it is asked to compile.
 */
export const hasSubgroupIds: (device: GPUDevice) => Promise<boolean> = perDevice(async (device) => {
  if (!device.features.has('subgroups')) return false;
  const features = globalThis.navigator?.gpu?.wgslLanguageFeatures;
  if (features) return features.has('subgroup_id');
  const watch = new ErrorWatch(device);
  watch.guard(() => device.createShaderModule({ label: 'subgroup_id probe', code: PROBE }));
  return watch.check().then(
    () => true,
    () => false,
  );
});
