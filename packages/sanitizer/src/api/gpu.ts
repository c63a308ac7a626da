import { FEATURES, LANGUAGE_FEATURES, type Limits, limitsWith } from './constants.js';
import type { Host } from './context.js';
import { Device } from './device.js';
import { operationError } from './errors.js';

export class Adapter {
  readonly features: ReadonlySet<string>;
  readonly limits: Limits;
  readonly info: object;
  readonly #host: Host;

  constructor(host: Host, limits: Limits, hasSubgroups: boolean) {
    this.#host = host;
    this.features = new Set(FEATURES.filter((name) => hasSubgroups || name !== 'subgroups'));
    this.limits = limits;
    // It is no fallback adapter, so that a program takes the paths that it takes on a GPU.
    this.info = {
      vendor: 'trefoil',
      architecture: 'sanitizer',
      device: '',
      description: '',
      isFallbackAdapter: false,
      subgroupMinSize: hasSubgroups ? host.subgroupSize : 4,
      subgroupMaxSize: hasSubgroups ? host.subgroupSize : 128,
    };
  }

  async requestDevice({
    label = '',
    requiredFeatures = [],
    requiredLimits = {},
  }: GPUDeviceDescriptor = {}): Promise<Device> {
    // Web IDL makes a string of each, and TensorFlow.js leans on that.
    const features = new Set([FEATURES[0], ...requiredFeatures].map(String));
    if (features.has('texture-formats-tier2')) features.add('texture-formats-tier1');
    for (const name of features)
      if (!this.features.has(name)) throw new TypeError(`the sanitizer's adapter lacks the feature ${name}`);
    return new Device(this.#host, label, features, limitsWith(requiredLimits, operationError), this.info);
  }
}

export class Gpu {
  readonly wgslLanguageFeatures: ReadonlySet<string> = new Set(LANGUAGE_FEATURES);
  readonly requestAdapter: () => Promise<Adapter>;

  constructor(host: Host, limits: Limits, hasSubgroups: boolean) {
    this.requestAdapter = async () => new Adapter(host, limits, hasSubgroups);
  }

  getPreferredCanvasFormat(): string {
    return 'rgba8unorm';
  }
}
