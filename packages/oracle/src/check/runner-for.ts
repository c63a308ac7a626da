import type { DevicePort } from '../contract/types.js';
import { functionRunner, type Runner, wantsDevice } from './runner.js';

/** A runner as it is, or one for a function. */
export async function runnerFor<Input extends object>(
  port: DevicePort<Input, unknown> | Runner<Input>,
): Promise<Runner<Input>> {
  if (typeof port !== 'function') return port;
  return wantsDevice(port) ? (await import('../webgpu/index.js')).devicePort(port) : functionRunner(port);
}
