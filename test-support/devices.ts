// Devices that take the paths which the machine's own adapter would not.
import { getGpu, isSoftware, requestDevice } from '../packages/runtime-webgpu/dist/index.js';

export function withoutSubgroups(): Promise<GPUDevice> {
  return requestDevice({ features: [], limits: 'default' });
}

/** Kernels are tuned for hardware or for software. This device gets the tuning of the kind that it is not. */
export async function withOtherTuning(): Promise<GPUDevice> {
  const device = await requestDevice();
  const { subgroupMinSize, subgroupMaxSize } = device.adapterInfo;
  const value = {
    device: 'stand-in',
    subgroupMinSize,
    subgroupMaxSize,
    isFallbackAdapter: !isSoftware(device.adapterInfo),
  };
  return Object.defineProperty(device, 'adapterInfo', { value });
}

/** Its workgroups have at most 128 invocations. It gets the tuning for hardware, which wants more. */
export async function inCompatibilityMode(): Promise<GPUDevice> {
  const adapter = await (await getGpu()).requestAdapter({ featureLevel: 'compatibility' });
  const device = await adapter.requestDevice({
    requiredFeatures: adapter.features.has('subgroups') ? ['subgroups'] : [],
  });
  const limit = device.limits.maxComputeInvocationsPerWorkgroup;
  if (limit !== 128) throw new Error(`compatibility mode allows ${limit} invocations`);
  const { subgroupMinSize, subgroupMaxSize } = device.adapterInfo;
  return Object.defineProperty(device, 'adapterInfo', { value: { subgroupMinSize, subgroupMaxSize } });
}

/** It reports one size of subgroup, `factor` times the size that its pipelines run with. */
export async function misreportingSubgroups(factor: number): Promise<GPUDevice> {
  const device = await requestDevice();
  const size = factor * device.adapterInfo.subgroupMinSize;
  const value = {
    subgroupMinSize: size,
    subgroupMaxSize: size,
    isFallbackAdapter: isSoftware(device.adapterInfo),
  };
  return Object.defineProperty(device, 'adapterInfo', { value });
}

function before(target: object, method: string, inspect: (...args: never[]) => void): void {
  const original = Reflect.get(target, method).bind(target);
  Object.defineProperty(target, method, {
    value: (...args: never[]) => {
      inspect(...args);
      return original(...args);
    },
  });
}

type LowLimits = Partial<
  Record<'maxBufferSize' | 'maxStorageBufferBindingSize' | 'maxComputeWorkgroupsPerDimension', number>
>;

/** WebGPU grants no limit below its defaults, so this makes a device report lower ones and enforce them. */
export function lowerLimits(device: GPUDevice, lowered: LowLimits): GPUDevice {
  const limits: Record<string, number> = {};
  for (const name in device.limits) limits[name] = Reflect.get(device.limits, name);
  Object.defineProperty(device, 'limits', { value: Object.assign(limits, lowered) });
  const enforce = (name: keyof LowLimits, value: number): void => {
    if (value > limits[name]) throw new Error(`${value} exceeds ${name}, ${limits[name]}`);
  };

  before(device, 'createBuffer', ({ size }: GPUBufferDescriptor) => enforce('maxBufferSize', size));
  before(device, 'createBindGroup', ({ entries }: GPUBindGroupDescriptor) => {
    for (const { resource } of entries) {
      const { buffer, offset = 0, size = buffer.size - offset } = resource as GPUBufferBinding;
      enforce('maxStorageBufferBindingSize', size);
    }
  });
  const createEncoder = device.createCommandEncoder.bind(device);
  device.createCommandEncoder = (descriptor) => {
    const encoder = createEncoder(descriptor);
    const beginPass = encoder.beginComputePass.bind(encoder);
    encoder.beginComputePass = (passDescriptor) => {
      const pass = beginPass(passDescriptor);
      before(pass, 'dispatchWorkgroups', (...counts: number[]) =>
        enforce('maxComputeWorkgroupsPerDimension', Math.max(...counts)),
      );
      return pass;
    };
    return encoder;
  };
  return device;
}

/** Small inputs already take several bindings, and grids of more than one row. */
export async function withLowLimits(): Promise<GPUDevice> {
  return lowerLimits(await requestDevice(), {
    maxStorageBufferBindingSize: 2 ** 12,
    maxComputeWorkgroupsPerDimension: 2,
  });
}

/** Its subgroups may have any size from their own up, and its WGSL does not number them. */
export async function withVaryingSubgroups(): Promise<GPUDevice> {
  const device = editShaders(await requestDevice(), (code) => code.replace('(subgroup_id)', '(unknown)'));
  const { subgroupMinSize } = device.adapterInfo;
  const value = {
    device: 'stand-in',
    subgroupMinSize,
    subgroupMaxSize: 128,
    isFallbackAdapter: isSoftware(device.adapterInfo),
  };
  return Object.defineProperty(device, 'adapterInfo', { value });
}

/** Puts every shader's text through `edit`. */
export function editShaders(device: GPUDevice, edit: (code: string) => string): GPUDevice {
  const create = device.createShaderModule.bind(device);
  device.createShaderModule = (descriptor) => create({ ...descriptor, code: edit(descriptor.code) });
  return device;
}

/** On a busy machine a software device answers late, and `auto` then leaves solves to WASM. This one answers at once while `isWanted`. */
export function answerPromptly(device: GPUDevice, isWanted: () => boolean = () => true): GPUDevice {
  const { queue } = device;
  const wait = queue.onSubmittedWorkDone.bind(queue);
  const value = () => (isWanted() ? Promise.resolve() : wait());
  Object.defineProperty(queue, 'onSubmittedWorkDone', { value, configurable: true });
  return Object.defineProperty(device, 'queue', { value: queue, configurable: true });
}
