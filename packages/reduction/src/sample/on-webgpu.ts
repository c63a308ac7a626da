import { TrefoilError } from '@trefoil/core';
import { type Session, timePass } from '@trefoil/runtime-webgpu';
import {
  type BufferSpec,
  buffersOf,
  compileRecipe,
  loadInSession,
  maxBindingBytes,
  runSession,
  type Step,
  spanOf,
  workgroupGrid,
} from '@trefoil/runtime-webgpu/internal';
import type { SampleArray } from './input.js';
import { depthOf, planPasses } from './launch.js';
import type { Settings } from './settings.js';
import { type Arithmetic, kernelShader, STORED_BYTES, typesOfPass } from './source.js';
import type { Summer, WithSummer } from './summer.js';

function checkThreads({ limits }: GPUDevice, threads: number): void {
  const limit = Math.min(limits.maxComputeInvocationsPerWorkgroup, limits.maxComputeWorkgroupSizeX);
  if (threads > limit) {
    throw new TrefoilError(
      'limit-exceeded',
      `--threads is ${threads}, but this device's maxComputeInvocationsPerWorkgroup is ${limit}`,
    );
  }
}

function addOnHost(type: Arithmetic, bytes: ArrayBuffer): number | bigint {
  if (type === 'i64') return new BigInt64Array(bytes).reduce((sum, next) => sum + next, 0n);
  let sum = 0;
  for (const next of type === 'f32' ? new Float32Array(bytes) : new Float64Array(bytes)) sum += next;
  return sum;
}

async function prepare(session: Session, settings: Settings, values: SampleArray): Promise<Summer> {
  const { device } = session;
  const { type, kernel } = settings;
  // A power of two, so that a slice holds whole workgroups and begins on a binding's boundary.
  const sliceLength = 2 ** Math.floor(Math.log2(maxBindingBytes(device) / STORED_BYTES.f64));
  const passes = planPasses({ ...settings, n: values.length }, sliceLength);
  const steps: Step[] = [];
  const uploads: (() => Promise<void>)[] = [];
  let sums: BufferSpec | undefined;

  for (const [number, { slices, sumCount }] of passes.entries()) {
    const { stored, arithmetic } = typesOfPass(type, number);
    const { output } = buffersOf({ output: sumCount * STORED_BYTES[arithmetic] });
    if (output.size > maxBindingBytes(device)) {
      throw new TrefoilError(
        'limit-exceeded',
        `${sumCount} sums exceed this device's maxStorageBufferBindingSize; raise --threads`,
      );
    }
    for (const { start, count, threads, blocks, firstOutput } of slices) {
      const { slice } = buffersOf({ slice: count * STORED_BYTES[stored] });
      if (!sums) uploads.push(() => session.upload(bufferOf(slice), values, { start, count }));
      steps.push({
        shader: kernelShader(device, kernel, threads, stored, arithmetic),
        parameters: { count, groupCount: blocks, firstOutput },
        bindings: { input: sums ? spanOf(sums, { start, count }, STORED_BYTES[stored]) : slice, output },
        workgroups: workgroupGrid(device, blocks),
      });
    }
    sums = output;
  }
  const { bufferOf, record } = loadInSession(
    session,
    await compileRecipe(device, { inputs: {}, outputs: {}, steps }),
  );
  for (const upload of uploads) await upload();
  // Pooled buffers may hold the right sums from an earlier run, which would hide a kernel that wrote nothing.
  session.submit('clear sums', (encoder) => {
    for (const { bindings } of steps) encoder.clearBuffer(bufferOf(bindings.output as BufferSpec));
  });

  const leftCount = passes.at(-1)?.sumCount ?? 0;
  const leftType = typesOfPass(type, passes.length - 1).arithmetic;
  const roundings = { f32: type === 'float' ? 1 : 0, f64: leftCount };
  for (const [number, pass] of passes.entries()) {
    roundings[typesOfPass(type, number).arithmetic === 'f32' ? 'f32' : 'f64'] += depthOf(pass);
  }
  return {
    roundings,
    async run(times) {
      const { ms } = await timePass(session, (pass) => {
        for (let run = 0; run < times; run++) record(pass);
      });
      const left = sums
        ? await session.read(bufferOf(sums), leftCount * STORED_BYTES[leftType])
        : new ArrayBuffer(0);
      const start = performance.now();
      const total = addOnHost(leftType, left);
      const sum = type === 'float' ? Math.fround(Number(total)) : total;
      return { sum, ms: ms + (leftCount > 1 ? times * (performance.now() - start) : 0) };
    },
  };
}

export function onWebgpu(device: GPUDevice, settings: Settings): WithSummer {
  checkThreads(device, settings.threads);
  return (values, use) =>
    runSession(device, async (session) => use(await prepare(session, settings, values)));
}
