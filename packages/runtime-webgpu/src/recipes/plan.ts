// A plan is a recipe that owns its scratch buffers, and is given the caller's at each encode.
import { refusal, unlessAborted } from '@trefoil/core/internal';
import { poolOf } from '../buffer-pool.js';
import { type EncoderOrPass, inComputePass } from '../encoding.js';
import { ErrorWatch } from '../error-watch.js';
import * as wgsl from '../generated/shaders-wgsl.js';
import type { Plan } from '../plan.js';
import { noteShortage, reclaimMemory, releaseBuffers } from '../release.js';
import { runSession, type Session } from '../session.js';
import { STORAGE_USAGE, UNIFORM_USAGE } from '../usage.js';
import { resourcesOf, storageRange } from './caller.js';
import { type Allocate, compileRecipe, type LoadedRecipe, loadRecipe } from './load.js';
import { packParameters } from './parameters.js';
import { type BufferSpec, buffersOf, type Parameters, type Recipe, type Spec, type Step } from './recipe.js';
import { linkShader } from './shader.js';

export interface OwnedRecipe<Buffers = unknown> extends LoadedRecipe {
  plan: Plan<Buffers>;
  /** Throws if the plan was destroyed. */
  checkAlive(): void;
  /** As the plan's, but it may record only a `part` of the recipe, or `change` some parameters for this once. */
  encode(
    target: EncoderOrPass,
    buffers: object,
    options?: { part?: Recipe; change?: Parameters | undefined },
  ): void;
}

export interface Ownership {
  signal?: AbortSignal | undefined;
  /** For one that only Trefoil encodes, and submits at once: its large buffers come from the pool, and go back to it. */
  isPooled?: boolean;
}

/** A smaller buffer is cheap, since drivers carve it from a larger allocation. */
const LEAST_POOLED_BYTES = 2 ** 20;

/** Writes a copy of the steps' parameters in which the counts are cut down to the caller's. */
function countStep(
  steps: readonly Step[],
): (Record<'count' | 'limited', BufferSpec> & { step: Step }) | undefined {
  const { words, counts } = packParameters(steps);
  const bindings = buffersOf({ count: 4, chunks: Uint32Array.from(counts), limited: words });
  bindings.limited.isUniform = true;
  const step: Step = { shader: linkShader('limit the counts', wgsl.limitCounts), bindings, workgroups: [1] };
  return counts.length > 0 ? { ...bindings, step } : undefined;
}

/** What it allocates lasts until the plan is destroyed. A failure to allocate rejects. */
export async function ownRecipe<Buffers>(
  device: GPUDevice,
  name: string,
  recipe: Recipe,
  { signal, isPooled = false }: Ownership = {},
): Promise<OwnedRecipe<Buffers>> {
  const steps = [...new Set(recipe.steps)];
  const limit = countStep(steps);
  const compiled = await unlessAborted(
    compileRecipe(device, { ...recipe, steps: limit ? [...steps, limit.step] : steps }),
    signal,
  );
  const named = Object.entries({ ...recipe.inputs, ...recipe.outputs });
  const isOwn = (spec: Spec): boolean => spec !== limit?.count && named.every(([, own]) => own !== spec);

  const [pool, buffers, reused] = [poolOf(device), [] as GPUBuffer[], new Set<GPUBuffer>()];
  const suitsPool = ({ size }: { size: number }): boolean => isPooled && size >= LEAST_POOLED_BYTES;
  const allocate: Allocate = (label, size, usage) => {
    const idle = suitsPool({ size }) ? pool.takeIdle(label, size, usage) : undefined;
    if (idle) reused.add(idle);
    buffers.push(idle ?? device.createBuffer({ label, size, usage }));
    return buffers[buffers.length - 1];
  };
  let loaded: LoadedRecipe | undefined;
  const destroy = (): void => {
    loaded = undefined;
    const own = buffers.splice(0);
    for (const buffer of own.filter(suitsPool)) pool.give(buffer);
    releaseBuffers(
      device,
      own.filter((buffer) => !suitsPool(buffer)),
    );
  };
  const use = (): LoadedRecipe => {
    if (loaded) return loaded;
    throw refusal(`this ${name} plan was destroyed`);
  };

  try {
    const watch = new ErrorWatch(device);
    await reclaimMemory(device, watch);
    loaded = watch.guard(() => loadRecipe(device, compiled, allocate, isOwn));
    const specs = [...compiled.specs] as BufferSpec[];
    const blanks = specs.filter(({ contents }) => !contents).map(loaded.bufferOf);
    watch.guard(() =>
      clearBuffers(
        device,
        blanks.filter((buffer) => reused.has(buffer)),
      ),
    );
    await watch.check();
    await uploadLarge(device, specs, loaded, signal);
  } catch (error) {
    // Any of them may be invalid.
    releaseBuffers(device, buffers);
    noteShortage(device, error);
    throw error;
  }

  const encode: OwnedRecipe['encode'] = (target, given, { part = recipe, change } = {}) => {
    const { record, bufferOf } = use();
    const resources = resourcesOf(device, part, given as Record<string, unknown>);
    // A number here is the plan's own option, passed along with the buffers.
    const count = (given as { count?: unknown })?.count;
    const isLimited = limit && typeof count === 'object' && count !== null;
    if (isLimited) resources.set(limit.count, storageRange(device, 'count', count, 4));
    if (isLimited || change) {
      const buffer = change
        ? filledBuffer(device, packParameters(steps, change).words)
        : bufferOf(limit?.limited as Spec);
      for (const spec of [compiled.parameters, limit?.limited])
        if (spec) resources.set(spec, { buffer, offset: 0, size: buffer.size });
    }
    inComputePass(target, name, (pass) =>
      record(pass, isLimited ? [limit.step, ...part.steps] : part.steps, resources),
    );
  };
  const plan = {
    bytes: Object.fromEntries(named.map(([own, { size }]) => [own, size])),
    encode: (target: EncoderOrPass, given: object) => encode(target, given),
    destroy,
    [Symbol.dispose ?? Symbol.for('Symbol.dispose')]: destroy,
  } as unknown as Plan<Buffers>;
  return {
    plan,
    encode,
    checkAlive: use,
    bufferOf: (spec) => use().bufferOf(spec),
    record: (pass, own = recipe.steps) => use().record(pass, own),
  };
}

function clearBuffers(device: GPUDevice, buffers: readonly GPUBuffer[]): void {
  if (buffers.length === 0) return;
  const encoder = device.createCommandEncoder({ label: 'clear' });
  for (const buffer of buffers) encoder.clearBuffer(buffer);
  device.queue.submit([encoder.finish()]);
}

async function uploadLarge(
  device: GPUDevice,
  specs: BufferSpec[],
  { bufferOf }: LoadedRecipe,
  signal?: AbortSignal,
): Promise<void> {
  const large = specs.filter(({ storedAs }) => storedAs);
  if (large.length === 0) return;
  const upload = async (session: Session): Promise<void> => {
    for (const spec of large) {
      await session.upload(bufferOf(spec), spec.contents ?? new Uint32Array(), { type: spec.storedAs });
      spec.contents = undefined;
    }
    await session.finish();
  };
  await runSession(device, upload, signal);
}

/** For one encode. A write to a buffer of the plan's would also reach the earlier encodes that are not yet submitted. */
export function filledBuffer(device: GPUDevice, words: Uint32Array<ArrayBuffer>): GPUBuffer {
  const buffer = device.createBuffer({
    label: 'parameters',
    size: words.byteLength,
    usage: STORAGE_USAGE | UNIFORM_USAGE,
  });
  device.queue.writeBuffer(buffer, 0, words);
  return buffer;
}
