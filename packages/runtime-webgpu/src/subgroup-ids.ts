import { ErrorWatch } from './error-watch.js';
import { perDevice } from './per-device.js';

const PROBE = 'enable subgroups; @compute @workgroup_size(1) fn main(@builtin(subgroup_id) id: u32) {}';

/** A device does not say which WGSL it speaks, and outside a browser only its maker could. So it is asked to compile. */
const hasSubgroupIds = perDevice(async (device): Promise<boolean> => {
  const features = globalThis.navigator?.gpu?.wgslLanguageFeatures;
  if (features) return features.has('subgroup_id');
  const watch = new ErrorWatch(device);
  watch.guard(() => device.createShaderModule({ label: 'subgroup_id probe', code: PROBE }));
  return watch.check().then(
    () => true,
    () => false,
  );
});

/** The size of every subgroup in such a workgroup, if they have only one and WGSL numbers them. */
export async function numberedSubgroupWidth(
  device: GPUDevice,
  workgroupSize: number,
): Promise<number | undefined> {
  const { subgroupMinSize: width, subgroupMaxSize } = device.adapterInfo ?? {};
  const isEven = width !== undefined && width === subgroupMaxSize && workgroupSize % width === 0;
  return isEven && device.features.has('subgroups') && (await hasSubgroupIds(device)) ? width : undefined;
}
