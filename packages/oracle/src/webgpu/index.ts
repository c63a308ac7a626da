import { checkOptionNames } from '@trefoil/core/internal';
import { getDevice } from '@trefoil/runtime-webgpu';
import type { AsyncContract } from '../contract.js';
import { type Runner, withinLimit } from '../runner.js';
import { ShaderHost } from './host.js';
import { shaderRunner } from './runner.js';

/** A shader as a port, on a device of this thread's: by default Trefoil's own. One that hangs keeps that device busy. */
export function shaderPort<Input extends object>(
  contract: AsyncContract<Input, object>,
  source: string,
  settings: { device?: GPUDevice | undefined } = {},
): Runner<Input> {
  checkOptionNames(settings, ['device'], { adapter: 'device' });
  const { device } = settings;
  let host: ShaderHost | undefined;
  return shaderRunner(contract, source, async (call, options) => {
    host ??= new ShaderHost(device ?? (await getDevice()), source);
    return withinLimit(host.call(call), options);
  });
}
