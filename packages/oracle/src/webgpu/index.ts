import { checkOptionNames } from '@trefoil/core/internal';
import { getDevice, requestDevice } from '@trefoil/runtime-webgpu';
import { type Runner, withinLimit } from '../check/runner.js';
import type { AsyncContract, DevicePort } from '../contract/types.js';
import { FunctionHost } from './function-host.js';
import { PORT_FEATURES, ShaderHost } from './host.js';
import { PlanHost } from './plan-host.js';
import { type CallShader, deviceRunner, shaderRunner } from './runner.js';
import { type CreateHost, deviceCaller } from './sanitizer-host.js';
import { SANITIZER_SETTINGS, type SanitizerSettings, type ShaderSettings } from './settings.js';

export { type FaultOptions, type FaultReport, findFaults, type MadeUpFinding } from '../faults/index.js';
export type { Given } from '../faults/made-up.js';
export type { SanitizerSettings, ShaderSettings } from './settings.js';

function inThisThread(create: CreateHost, open: () => Promise<GPUDevice>): CallShader {
  const call = deviceCaller(create, open);
  return (own, options) => withinLimit(call(own), options);
}

/** A shader as a port, on a device of this thread's: by default Trefoil's own. One that hangs keeps that device busy. */
export function shaderPort<Input extends object>(
  contract: AsyncContract<Input, object>,
  source: string,
  settings: ShaderSettings & { device?: GPUDevice | undefined } = {},
): Runner<Input> {
  checkOptionNames(settings, ['device', 'launch', ...SANITIZER_SETTINGS], { adapter: 'device' });
  const { device, launch } = settings;
  const call = inThisThread(
    (own) => (launch ? new PlanHost(own) : new ShaderHost(own, source)),
    async () => device ?? getDevice(),
  );
  return shaderRunner(contract, source, call, { ...settings, isAdapterNamed: device !== undefined });
}

/** A function that takes `{ device }`, in this thread. It is given several devices in turn, so it must keep nothing of one for another. */
export function devicePort<Input extends object>(
  port: DevicePort<Input, unknown>,
  settings: SanitizerSettings & { device?: GPUDevice | undefined } = {},
): Runner<Input> {
  checkOptionNames(settings, ['device', ...SANITIZER_SETTINGS], { adapter: 'device' });
  const { device } = settings;
  const call = inThisThread(
    (own) => new FunctionHost(own, port as DevicePort<object, unknown>),
    async () => device ?? requestDevice({ features: PORT_FEATURES }),
  );
  return deviceRunner(
    call,
    { ...settings, isAdapterNamed: device !== undefined },
    { run: (input, own) => own({ input }) },
  );
}
