// From a recipe to dispatches: compile its shaders, allocate its buffers, and bind each step by name.
import { unlessAborted } from '@trefoil/core/internal';
import type { Target } from '../device.js';
import { type BufferRange, inComputePass } from '../encoding.js';
import { checkBufferSize } from '../limits.js';
import { getPipeline } from '../pipelines.js';
import { runSession, type Session } from '../session.js';
import { STORAGE_USAGE, UNIFORM_USAGE } from '../usage.js';
import { PARAMETER_BYTES, packParameters } from './parameters.js';
import { type Binding, type BufferSpec, buffersOf, type Recipe, type Spec, type Step } from './recipe.js';

export interface CompiledRecipe extends Recipe {
  /** Each step's pipeline, and its bindings by number. */
  bound: Map<Step, { pipeline: GPUComputePipeline; bindings: [number, Binding][] }>;
  /** Holds the parameters of all steps. */
  parameters: BufferSpec;
  /** All that the steps bind, and the inputs and outputs. */
  specs: Set<Spec>;
}

/** What the caller gives for inputs and outputs. */
export type Resources = Map<Spec, BufferRange | GPUTextureView>;

export type Allocate = (label: string, size: number, usage: number) => GPUBuffer;

export interface LoadedRecipe {
  bufferOf(spec: Spec): GPUBuffer;
  /** Records some of the recipe's steps, by default all. */
  record(pass: GPUComputePassEncoder, steps?: readonly Step[], resources?: Resources): void;
}

/** Enough for one element of any binding. */
const LEAST_BYTES = 16;

function specOf(binding: Binding): Spec | undefined {
  return 'sampler' in binding ? undefined : 'buffer' in binding ? binding.buffer : binding;
}

export async function compileRecipe<Own extends Recipe>(
  device: GPUDevice,
  recipe: Own,
): Promise<Own & CompiledRecipe> {
  const steps = [...new Set(recipe.steps)];
  const parameters = {
    ...buffersOf({ parameters: packParameters(steps).words }).parameters,
    isUniform: true,
  };
  const specs = new Set(Object.values({ ...recipe.inputs, ...recipe.outputs }));
  // WebGPU binds no empty range, so a spare buffer stands in.
  const spares = new Map<Spec, BufferSpec>();
  const bindable = (binding: Binding): Binding => {
    const spec = specOf(binding);
    if (!spec || (binding as Spec).size > 0) return binding;
    specs.add(spec);
    if (!spares.has(spec)) spares.set(spec, { label: 'a spare buffer', size: LEAST_BYTES });
    return spares.get(spec) as BufferSpec;
  };

  const numbered = steps.map(({ shader, bindings, parameters: fields }, i) => {
    const own = fields && { buffer: parameters, offset: i * PARAMETER_BYTES, size: PARAMETER_BYTES };
    return Object.entries({ ...bindings, parameters: own }).flatMap(([name, given]): [number, Binding][] => {
      if (!given) return [];
      if (!(name in shader.bindings)) throw new Error(`the shader "${shader.label}" has no binding ${name}`);
      const binding = bindable(given);
      if (!('sampler' in binding)) specs.add(specOf(binding) as Spec);
      return [[shader.bindings[name], binding]];
    });
  });
  for (const spec of specs) if (!('format' in spec)) checkBufferSize(device, spec.label, spec.size);
  const pipelines = await Promise.all(steps.map(({ shader }) => getPipeline(device, shader)));
  const bound = new Map(steps.map((step, i) => [step, { pipeline: pipelines[i], bindings: numbered[i] }]));
  return { ...recipe, bound, parameters, specs };
}

/** Allocates the buffers for which `isOwn` holds, and binds the steps that need no others. */
export function loadRecipe(
  device: GPUDevice,
  recipe: CompiledRecipe,
  allocate: Allocate,
  isOwn: (spec: Spec) => boolean,
): LoadedRecipe {
  const buffers = new Map<Spec, GPUBuffer>();
  for (const spec of [...recipe.specs].filter(isOwn)) {
    const { label, size, contents, storedAs, isUniform } = spec as BufferSpec;
    const buffer = allocate(
      label,
      Math.max(size, LEAST_BYTES),
      STORAGE_USAGE | (isUniform ? UNIFORM_USAGE : 0),
    );
    if (contents?.length && !storedAs)
      device.queue.writeBuffer(buffer, 0, contents as Uint32Array<ArrayBuffer>);
    buffers.set(spec, buffer);
  }

  const locate = (binding: Binding, resources?: Resources): GPUBindingResource => {
    if ('sampler' in binding) return device.createSampler(binding.sampler);
    const spec = specOf(binding) as Spec;
    const place = resources?.get(spec) ?? { buffer: buffers.get(spec) as GPUBuffer, offset: 0 };
    if ('format' in spec) return place as GPUTextureView;
    const { buffer, offset } = place as BufferRange;
    return { buffer, offset: offset + ('offset' in binding ? binding.offset : 0), size: binding.size };
  };
  const boundOf = (step: Step) => recipe.bound.get(step) as NonNullable<ReturnType<typeof recipe.bound.get>>;
  const bindGroupOf = (step: Step, resources?: Resources): GPUBindGroup => {
    const { pipeline, bindings } = boundOf(step);
    const entries = bindings.map(([binding, own]) => ({ binding, resource: locate(own, resources) }));
    return device.createBindGroup({
      label: step.shader.label,
      layout: pipeline.getBindGroupLayout(0),
      entries,
    });
  };
  const binds = (step: Step, test: (spec: Spec) => boolean): boolean =>
    boundOf(step).bindings.some(([, own]) => !('sampler' in own) && test(specOf(own) as Spec));
  const ready = [...recipe.bound.keys()].filter((step) => !binds(step, (spec) => !buffers.has(spec)));
  const bindGroups = new Map(ready.map((step) => [step, bindGroupOf(step)]));

  return {
    bufferOf: (spec) => buffers.get(spec) as GPUBuffer,
    record(pass, steps = recipe.steps, resources) {
      const fresh = new Map<Step, GPUBindGroup>();
      for (const step of steps) {
        if (resources && !fresh.has(step) && binds(step, (spec) => resources.has(spec)))
          fresh.set(step, bindGroupOf(step, resources));
        pass.setPipeline(boundOf(step).pipeline);
        pass.setBindGroup(0, (fresh.get(step) ?? bindGroups.get(step)) as GPUBindGroup);
        pass.dispatchWorkgroups(step.workgroups[0], step.workgroups[1] ?? 1);
      }
    },
  };
}

export interface SessionRecipe extends LoadedRecipe {
  /** The inputs and outputs. */
  buffers: Record<string, GPUBuffer>;
  submit(steps?: readonly Step[]): void;
}

/** With buffers from the session's pool, but for the inputs and outputs in `shared`. Textures are given to `record`. */
export function loadInSession(
  session: Session,
  recipe: CompiledRecipe,
  shared: Record<string, GPUBuffer> = {},
): SessionRecipe {
  const allocate: Allocate = (label, size, usage) => shared[label] ?? session.buffer(label, size, usage);
  const loaded = session.guard(() =>
    loadRecipe(session.device, recipe, allocate, (spec) => !('format' in spec)),
  );
  const named = Object.entries({ ...recipe.inputs, ...recipe.outputs });
  return {
    ...loaded,
    buffers: Object.fromEntries(named.map(([name, spec]) => [name, loaded.bufferOf(spec)])),
    submit(steps = recipe.steps) {
      const label = steps[0]?.shader.label;
      session.submit(label, (encoder) => inComputePass(encoder, label, (pass) => loaded.record(pass, steps)));
    },
  };
}

/** Compiles a recipe, and gives it to `work` in a session of its own. */
export async function runRecipe<Own extends Recipe, Result>(
  { device, signal }: Target,
  recipe: Own | Promise<Own>,
  work: (session: Session, loaded: Own & SessionRecipe) => Promise<Result>,
): Promise<Result> {
  const compiled = await unlessAborted((async () => compileRecipe(device, await recipe))(), signal);
  return runSession(device, (own) => work(own, { ...compiled, ...loadInSession(own, compiled) }), signal);
}
