// Gives a device to a port that has WebGPU host code of its own.
import { globals } from '@trefoil/sanitizer';
import { callPort, type Opened, type Outcome } from '../check/runner.js';
import type { Failure } from '../contract/failure.js';
import type { DevicePort } from '../contract/types.js';
import { runsOn, type ShaderCall } from './host.js';

export class FunctionHost {
  readonly #device: GPUDevice;
  readonly #port: DevicePort<object, unknown>;

  constructor(device: GPUDevice, port: DevicePort<object, unknown>) {
    this.#device = device;
    this.#port = port;
    provideFlags();
  }

  async call({ input }: ShaderCall): Promise<Outcome & Opened> {
    const device = this.#device;
    if (!input) return { failures: [], runsOn: runsOn(device) };
    device.pushErrorScope('validation');
    const outcome = await callPort(this.#port, input, { device });
    const [error] = await Promise.all([device.popErrorScope(), device.queue.onSubmittedWorkDone()]);
    const invalid: Failure[] = error
      ? [{ message: `the port made an invalid WebGPU call: ${error.message}`, kind: 'threw' }]
      : [];
    return { ...outcome, failures: [...invalid, ...outcome.failures] };
  }
}

/** Node.js lacks `GPUBufferUsage` and its kin, which host code takes for granted. */
export function provideFlags(): void {
  const all = globalThis as Record<string, unknown>;
  for (const [name, value] of Object.entries(globals)) if (typeof value === 'object') all[name] ??= value;
}
