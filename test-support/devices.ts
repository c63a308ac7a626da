// Devices that take the paths which the machine's own adapter would not.
import { isSoftware, requestDevice } from '../packages/runtime-webgpu/dist/index.js';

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

/** Its subgroups may have any size from their own up, so kernels can count on neither their number nor a narrow ballot. */
export async function withVaryingSubgroups(): Promise<GPUDevice> {
  const device = await requestDevice();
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
