// The CUDA sample's own program.
import { BACKENDS, type Backend, type Sample, type SampleRun } from '@trefoil/core';
import { checkChoice } from '@trefoil/core/internal';
import { getDevice } from '@trefoil/runtime-webgpu';
import { fitWorkgroup } from '@trefoil/runtime-webgpu/internal';
import { shapeOf } from './launch.js';
import { createInputs, type Inputs, measure } from './measure.js';
import { onReference, onWasm } from './on-cpu.js';
import { onWebgpu } from './on-webgpu.js';
import { describeMeasurement } from './report.js';
import { FLAGS, KERNEL_COUNT, readSettings, type Settings } from './settings.js';
import { runShmoo, type ShmooRow } from './shmoo.js';
import { workloads } from './workloads.js';

export { KERNEL_SOURCES } from './source.js';

const BUDGET_MS = 500;

/** The kernels are WebGPU's. The other backends have one way each to sum. */
function rowsOf(backend: Backend, settings: Settings, device: GPUDevice | undefined): ShmooRow[] {
  if (!device) return [{ name: backend, withSummer: backend === 'wasm' ? onWasm : onReference }];
  if (!settings.shmoo) return [{ name: String(settings.kernel), withSummer: onWebgpu(device, settings) }];
  return Array.from({ length: KERNEL_COUNT }, (_, kernel) => ({
    name: String(kernel),
    withSummer: onWebgpu(device, { ...settings, kernel, cpuFinal: false, cpuThreshold: 1 }),
  }));
}

async function runOnce(
  backend: Backend,
  settings: Settings,
  row: ShmooRow,
  inputs: Inputs,
): Promise<SampleRun> {
  const measurement = await measure(row.withSummer, inputs, BUDGET_MS);
  const lines = describeMeasurement(settings.type, inputs.sample.values.byteLength, measurement);
  if (backend === 'webgpu') {
    const { blocks, threads } = shapeOf(settings.n, settings);
    lines.push(`kernel ${settings.kernel}, ${blocks} blocks of ${threads} threads`);
  }
  return { passed: measurement.passed, ms: measurement.ms, result: measurement.sum, lines };
}

export const sample: Sample = {
  name: 'reduction',
  summary: 'Sums an array, with ten kernels that each add one idea',
  flags: FLAGS,
  examples: ['--type=float --kernel=3', '--n=1e6 --backend webgpu', '--shmoo --n=65536'],
  workloads,
  quickFlags: { n: 2 ** 20 },

  prepare(flags = {}) {
    const settings = readSettings(flags);
    let inputs: Inputs | undefined;
    return {
      heading: `${settings.shmoo ? 'milliseconds to sum up to' : 'the sum of'} ${settings.n} elements of type ${settings.type}`,
      async run(backend, context = {}) {
        const isOnGpu = checkChoice('backend', backend, BACKENDS) === 'webgpu';
        const device = isOnGpu ? (context.device ?? (await getDevice())) : undefined;
        const isUsual = device && flags.threads === undefined;
        const own = isUsual ? { ...settings, threads: fitWorkgroup(device, settings.threads) } : settings;
        const rows = rowsOf(backend, own, device);
        if (settings.shmoo) return runShmoo(own, rows, context);
        inputs ??= createInputs(settings.type, settings.n);
        return runOnce(backend, own, rows[0], inputs);
      },
    };
  },
};
