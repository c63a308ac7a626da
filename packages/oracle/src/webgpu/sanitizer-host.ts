// Runs a port on the sanitizer, and turns what that finds into failures.
import { messageOf, type TrefoilError } from '@trefoil/core';
import { createSanitizer, type Finding, type Sanitizer, type SanitizerOptions } from '@trefoil/sanitizer';
import type { Opened, Outcome } from '../check/runner.js';
import type { Failure } from '../contract/failure.js';
import { PORT_FEATURES, type ShaderCall } from './host.js';

export interface DeviceHost {
  call(call: ShaderCall): Promise<Outcome & Opened>;
}

export type CreateHost = (device: GPUDevice) => DeviceHost;

/** Those of a large GPU: a shader is checked on the limits that its adapter has. */
const LIMITS = {
  maxBindGroups: 8,
  maxStorageBuffersPerShaderStage: 64,
  maxComputeWorkgroupStorageSize: 2 ** 16,
  maxComputeInvocationsPerWorkgroup: 1024,
  maxComputeWorkgroupSizeX: 1024,
  maxComputeWorkgroupSizeY: 1024,
};

export async function openSanitizer(
  { gpu }: Sanitizer,
  features: readonly string[] | 'all',
): Promise<GPUDevice> {
  const adapter = (await gpu.requestAdapter()) as GPUAdapter;
  const requiredFeatures = [...adapter.features].filter(
    (own) => features === 'all' || features.includes(own),
  );
  return adapter.requestDevice({
    requiredFeatures: requiredFeatures as GPUFeatureName[],
    requiredLimits: LIMITS,
  });
}

function failureOf({ kind, message, sites: [{ line }], variable, iterations, isStopped }: Finding): Failure {
  const effect =
    kind === 'out-of-bounds'
      ? `the shader wrote past the end of ${variable ?? 'an array'}: `
      : isStopped
        ? 'the port hangs: '
        : '';
  return {
    kind: iterations ? 'timed-out' : kind,
    message: `${effect}${kind} on line ${line}: ${message}`,
    line,
  };
}

class SanitizerHost {
  readonly #sanitizer: Sanitizer;
  readonly #create: CreateHost;
  #host: DeviceHost | undefined;

  constructor(create: CreateHost, options: SanitizerOptions) {
    this.#create = create;
    this.#sanitizer = createSanitizer(options);
  }

  async call(call: ShaderCall): Promise<Outcome & Opened> {
    const sanitizer = this.#sanitizer;
    sanitizer.clearFindings();
    let outcome: Outcome;
    try {
      this.#host ??= this.#create(await openSanitizer(sanitizer, PORT_FEATURES));
      outcome = await this.#host.call(call);
    } catch (error) {
      if (sanitizer.unsupported.length === 0 && (error as TrefoilError).code !== 'backend-unavailable')
        throw error;
      return { failures: [], leftOut: sanitizer.unsupported[0] ?? messageOf(error) };
    }
    if (sanitizer.unsupported.length > 0) return { failures: [], leftOut: sanitizer.unsupported[0] };
    // A read out of bounds fails only by the result that it spoils.
    const faults = sanitizer.findings.filter(({ access }) => access !== 'read');
    const findings = structuredClone([...sanitizer.findings]);
    // What a stopped dispatch left is no result.
    if (faults.some(({ isStopped }) => isStopped)) outcome = { failures: [] };
    return { ...outcome, findings, failures: [...faults.map(failureOf), ...outcome.failures] };
  }
}

/** Makes each call where it asks to be made. A device is opened when it is first needed. */
export function deviceCaller(
  create: CreateHost,
  getDevice: () => Promise<GPUDevice>,
): (call: ShaderCall) => Promise<Outcome & Opened> {
  const sanitizers = new Map<string, SanitizerHost>();
  let adapter: DeviceHost | undefined;
  return async (call) => {
    if (!call.sanitizer) {
      adapter ??= create(await getDevice());
      return adapter.call(call);
    }
    const key = JSON.stringify(call.sanitizer);
    const host = sanitizers.get(key) ?? new SanitizerHost(create, call.sanitizer);
    sanitizers.set(key, host);
    return host.call(call);
  };
}
