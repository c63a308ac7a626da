// Matches a launch to a shader's own bindings, and makes of them plain data that a host in another process can run.
import { show } from '@trefoil/core';
import {
  type EntryPoint,
  isResource,
  leavesOf,
  nameOf,
  positionOf,
  type Resource,
  runtimeArrayOf,
  Shader,
  sizeOf,
  WgslError,
} from '@trefoil/wgsl';
import fc from 'fast-check';
import { isFloat } from '../arithmetic/float-formats.js';
import type { Outcome } from '../check/runner.js';
import { usualSizes } from '../contract/dimensions.js';
import type { AsyncContract } from '../contract/types.js';
import { Supports } from '../inputs/supports.js';
import {
  type Block,
  checkKeys,
  editedSource,
  extentOf,
  GUARD_BYTES,
  LaunchCall,
  launchError,
} from './call.js';
import { Region } from './memory.js';
import type { LaunchModule, ShaderPass } from './types.js';
import { packValue } from './uniforms.js';

export interface PlannedPass {
  source: string;
  entry: string;
  constants: Record<string, number>;
  workgroups: number[];
  /** The number of a block, or a sampler. */
  bindings: { group: number; binding: number; to: number | GPUSamplerDescriptor }[];
}

export interface ShaderPlan {
  blocks: Block[];
  passes: PlannedPass[];
}

type Call = LaunchCall<ShaderPass, object>;

const KEYS = ['entry', 'workgroups', 'bindings', 'overrides', 'replace', 'source'];

export const describeBinding = ({ name, space, type }: Resource): string =>
  `${name} (${space === 'handle' ? '' : `${space}, `}${nameOf(type)})`;

function checkKind(resource: Resource, region: Region): void {
  const has = `the shader has ${describeBinding(resource)}`;
  if ((resource.type.kind === 'texture') !== (region.texture !== undefined))
    throw launchError(
      region.texture
        ? `${has}, but ${region.name} is a texture`
        : `${has}, so give it texture(${region.name}, FORMAT)`,
    );
  const scalars = new Set<string>(leavesOf(resource.type).map(({ scalar }) => scalar));
  // Words may hold anything, packed or as bits.
  if (scalars.size !== 1 || scalars.has('u32') || scalars.has(isFloat(region.type) ? region.type : 'i32'))
    return;
  const [scalar] = scalars;
  if (region.name === 'a scratch buffer') region.as(scalar as 'f32');
  else
    throw launchError(
      `${has}, but ${region.name} holds ${region.type}. Give ${region.name}.as('${scalar}') to convert it, or change the job's type`,
    );
}

function bindingOf(
  call: Call,
  { bindings = {} }: ShaderPass,
  resource: Resource,
): PlannedPass['bindings'][number] {
  const { name, type, group, binding, isWritable } = resource;
  const isUniformStruct = resource.space === 'uniform' && type.kind === 'struct';
  const given =
    bindings[name] ??
    call.arrays[name] ??
    call.numbers[name] ??
    (isUniformStruct || type.kind === 'sampler' ? {} : undefined);
  if (given === undefined || (type.kind === 'texture' && !(given instanceof Region))) {
    const names = Object.keys(call.arrays);
    const example = names[isWritable ? names.length - 1 : 0];
    throw launchError(
      `the shader has ${describeBinding(resource)}, which is given no array. The job has ${names.join(', ')}: map one, as in bindings: { ${name}: ${example} }, or give it scratch(LENGTH)`,
    );
  }
  if (type.kind === 'sampler') return { group, binding, to: given as GPUSamplerDescriptor };
  if (!(given instanceof Region))
    return { group, binding, to: call.use(packValue(name, type, given, call.numbers), false) };
  checkKind(resource, given);
  given.leastBytes = Math.max(given.leastBytes, sizeOf(type));
  given.unitBytes = Math.max(given.unitBytes, runtimeArrayOf(type)?.stride ?? 0);
  return {
    group,
    binding,
    to: call.use(
      given,
      type.kind === 'texture' ? Boolean(type.storage?.access.endsWith('write')) : isWritable,
    ),
  };
}

export class LaunchedShader {
  readonly #contract: AsyncContract<object, object>;
  readonly #text: string;
  readonly #module: LaunchModule;
  readonly #entries = new Map<string, { entry: EntryPoint; names: string[] }>();

  constructor(contract: AsyncContract<object, object>, text: string, module: LaunchModule) {
    this.#contract = contract;
    this.#text = text;
    this.#module = module;
  }

  #read(
    source: string,
    name: string | undefined,
    constants: Record<string, number>,
  ): { entry: EntryPoint; names: string[] } {
    const shader = new Shader(source, constants);
    checkKeys('overrides', constants, shader.overrideKeys);
    const found = shader.entryPointNames.filter((own) => own === (name ?? own));
    if (found.length !== 1)
      throw launchError(
        `entry is ${show(name)}, but the shader's entry points are: ${shader.entryPointNames.join(', ') || 'none'}`,
      );
    return { entry: shader.entryPoint(found[0]), names: shader.resources.map((own) => own.name) };
  }

  /** As one launch has it, which shows what features it needs. A launch that fails here does so again on a case, and is then reported. */
  typicalSource(): string | undefined {
    const { typical, dimensions, cases, generator } = this.#contract;
    try {
      const input =
        typical?.(new Supports(dimensions, this.#module.supports).fit(usualSizes(dimensions)), 1) ??
        cases[0]?.input() ??
        fc.sample(generator, { seed: 1, numRuns: 1 })[0];
      return editedSource(this.#text, new LaunchCall(this.#contract, this.#module, input, KEYS).passes[0]);
    } catch {
      return undefined;
    }
  }

  /** Gives the text of a shader that cannot be read, for the compiler to speak first. */
  prepare(
    input: object,
    isSanitized: boolean,
    isZeroed: boolean,
  ): { plan: ShaderPlan; finish(after: object): Outcome } | { source: string; error: Error } {
    const call: Call = new LaunchCall(this.#contract, this.#module, input, KEYS);
    const [passes, names, exact] = [[] as PlannedPass[], new Set<string>(), new Set<number | object>()];
    for (const pass of call.passes) {
      const source = editedSource(this.#text, pass);
      const constants = Object.fromEntries(
        Object.entries(pass.overrides ?? {}).map(([name, value]) => [name, Number(value)]),
      );
      const key = JSON.stringify([pass.entry, constants]) + source;
      try {
        if (!this.#entries.has(key)) this.#entries.set(key, this.#read(source, pass.entry, constants));
      } catch (error) {
        if (!(error instanceof WgslError)) throw error;
        return {
          source,
          error: launchError(
            `line ${positionOf(source, error.span.start).line} of the shader: ${error.message}`,
          ),
        };
      }
      const { entry, names: own } = this.#entries.get(key) as { entry: EntryPoint; names: string[] };
      for (const name of own) names.add(name);
      const resources = [...entry.variables].filter(isResource);
      const bindings = resources.map((resource) => bindingOf(call, pass, resource));
      for (const [i, { to }] of bindings.entries())
        if (entry.builtins.has('arrayLength') || resources[i].space !== 'storage') exact.add(to);
      passes.push({
        source,
        entry: entry.name,
        constants,
        bindings,
        workgroups: extentOf('workgroups', pass.workgroups),
      });
    }
    for (const { bindings = {} } of call.passes) checkKeys('bindings', bindings, [...names]);
    const { blocks, finish } = call.pack((region) => ({
      lead: 0,
      guard: isSanitized || exact.has(call.use(region, false)) ? 0 : GUARD_BYTES,
      isZeroed,
    }));
    return { plan: { blocks, passes }, finish: finish as (after: object) => Outcome };
  }
}
