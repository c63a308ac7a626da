import { checkOptionNames } from '@trefoil/core/internal';
import { getDevice } from '@trefoil/runtime-webgpu';
import type { AsyncContract } from '../contract.js';
import { type Runner, withinLimit } from '../runner.js';
import { SANITIZER_SETTINGS, type SanitizerSettings, shaderRunner } from './runner.js';
import { shaderCaller } from './sanitizer-host.js';

export type { SanitizerSettings } from './runner.js';

/** A shader as a port, on a device of this thread's: by default Trefoil's own. One that hangs keeps that device busy. */
export function shaderPort<Input extends object>(
  contract: AsyncContract<Input, object>,
  source: string,
  settings: SanitizerSettings & { device?: GPUDevice | undefined } = {},
): Runner<Input> {
  checkOptionNames(settings, ['device', ...SANITIZER_SETTINGS], { adapter: 'device' });
  const { device } = settings;
  const call = shaderCaller(source, async () => device ?? getDevice());
  return shaderRunner(contract, source, (own, options) => withinLimit(call(own), options), {
    ...settings,
    isAdapterNamed: device !== undefined,
  });
}
