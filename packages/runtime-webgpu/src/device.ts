import { messageOf, type Options, TrefoilError } from '@trefoil/core';
import { checkInteger, unlessAborted } from '@trefoil/core/internal';
import { isSoftwareDevice, limitsOf, requestAdapters } from './adapters.js';

/** GPUFeatureName, which a project without WebGPU's types lacks. */
type FeatureName =
  Required<GPUDeviceDescriptor>['requiredFeatures'] extends Iterable<infer Name> ? Name : never;

export interface DeviceRequest {
  /** An index into `describeAdapters()`. The default, 0, is the fastest. */
  adapter?: number | undefined;
  /** Features to enable where the adapter has them. By default, those that Trefoil's kernels can use. */
  features?: readonly FeatureName[] | undefined;
  /** The adapter's own limits (the default), or those that every WebGPU device has. */
  limits?: 'adapter' | 'default' | undefined;
}

const USEFUL_FEATURES: readonly GPUFeatureName[] = ['subgroups', 'timestamp-query', 'float32-filterable'];

/** A new device, which the caller owns. */
export async function requestDevice(request: DeviceRequest = {}): Promise<GPUDevice> {
  const { adapter: index = 0, features = USEFUL_FEATURES, limits = 'adapter' } = request;
  const adapters = await requestAdapters();
  const adapter = adapters[checkInteger("the adapter's number", index, 0, adapters.length - 1)];
  try {
    return await adapter.requestDevice({
      label: 'trefoil',
      requiredFeatures: features.filter((feature) => adapter.features.has(feature)),
      requiredLimits: limits === 'adapter' ? limitsOf(adapter) : {},
    });
  } catch (cause) {
    throw new TrefoilError('backend-unavailable', `the WebGPU adapter gave no device: ${messageOf(cause)}`, {
      cause,
    });
  }
}

let own: Promise<GPUDevice> | undefined;

/** Trefoil's own device, made on first use and again after it is lost or destroyed. It never keeps a process alive. */
export function getDevice(): Promise<GPUDevice> {
  if (own) return own;
  const forget = (): void => {
    if (own === opening) own = undefined;
  };
  const opening = requestDevice().then((device) => {
    // `lost` resolves too late for a call that follows `destroy` at once.
    const destroy = device.destroy.bind(device);
    const value = (): void => {
      forget();
      destroy();
    };
    return Object.defineProperty(device, 'destroy', { value, configurable: true, writable: true });
  });
  opening.then((device) => device.lost).then(forget, forget);
  own = opening;
  return opening;
}

/** The device for a one-call function. To `auto`, a software adapter is no adapter: WASM is far faster. */
export async function deviceFor({ backend = 'auto', device: given, signal }: Options): Promise<GPUDevice> {
  const device = given ?? (await unlessAborted(getDevice(), signal));
  if (backend === 'auto' && isSoftwareDevice(device)) {
    throw new TrefoilError('backend-unavailable', 'the WebGPU adapter is a software one');
  }
  return device;
}

/** Where a one-call function runs, and what stops it. */
export interface Target {
  device: GPUDevice;
  signal?: AbortSignal | undefined;
}

export async function targetFor(options: Options): Promise<Target> {
  return { device: await deviceFor(options), signal: options.signal };
}
