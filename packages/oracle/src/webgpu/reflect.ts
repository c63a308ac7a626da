// What the host must know of a shader that has compiled.
import {
  alignOf,
  type EntryPoint,
  type Expression,
  leavesOf,
  nameOf,
  nodesReachedFrom,
  positionOf,
  type Resource,
  runtimeArrayOf,
  Shader,
  sizeOf,
  type Type,
  WgslError,
} from '@trefoil/wgsl';
import { shaderError } from '../arithmetic/expression.js';

export const MAPPING =
  'To leave the shader as it is, map its bindings in a launch file, which `trefoil init --from` drafts';

export interface Layout {
  /** In bytes. Of a runtime-sized array, those before its first element. */
  size: number;
  align: number;
  /** The bytes of each element of a runtime-sized array at its end. */
  stride?: number;
  /** That of its last word, such as `f32`. */
  scalar: string;
  members?: { name: string; offset: number; type: string }[];
}

export interface Binding {
  name: string;
  group: number;
  binding: number;
  type: GPUBufferBindingType;
  layout: Layout;
}

export interface Reflection {
  bindings: Binding[];
  entryPoints: EntryPoint[];
}

function layoutOf(type: Type): Layout {
  const { offset: size = sizeOf(type), stride } = runtimeArrayOf(type) ?? {};
  const wordOf = (own: Type): string => (own.kind === 'atomic' ? own.scalar : nameOf(own));
  const members =
    type.kind === 'struct' ? type.members.map((own) => ({ ...own, type: wordOf(own.type) })) : undefined;
  return { size, stride, align: alignOf(type), scalar: leavesOf(type).slice(-1)[0].scalar, members };
}

function bindingOf({ name, group, binding, space, isWritable, type }: Resource): Binding {
  if (space === 'handle')
    throw shaderError(
      `${name} is a texture or a sampler, but only buffers can be bound by their names. ${MAPPING}`,
    );
  const storage = isWritable ? 'storage' : 'read-only-storage';
  return { name, group, binding, type: space === 'uniform' ? space : storage, layout: layoutOf(type) };
}

export function reflect(source: string): Reflection {
  return reading(source, () => {
    const shader = new Shader(source);
    return {
      bindings: shader.resources.map(bindingOf),
      entryPoints: shader.entryPointNames.map((name) => shader.entryPoint(name)),
    };
  });
}

/** Puts the line before the reader's errors. */
export function reading<Result>(source: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof WgslError)) throw error;
    throw shaderError(`line ${positionOf(source, error.span.start).line}: ${error.message}`);
  }
}

/** None for a shader that does not parse, which is left for the compiler to describe. */
export function extensionsOf(source: string): string[] {
  try {
    return new Shader(source).extensions;
  } catch (error) {
    if (error instanceof WgslError) return [];
    throw error;
  }
}

const GRID_IDS: readonly unknown[] = ['global_invocation_id', 'workgroup_id'];

/** How many axes of the grid an entry point tells its workgroups apart by: none, x, or x and y. */
export function gridAxesOf(entry: EntryPoint): 0 | 1 | 2 {
  if (!entry.parameters.some(({ builtins = [] }) => builtins.some((own) => GRID_IDS.includes(own)))) return 0;
  const isId = (node: { kind: string }): boolean => {
    const own = node as Expression;
    const [whole, member] = own.kind === 'member' ? [own.base, own.member] : [own, 0];
    return (
      whole.kind === 'named' &&
      own.type.kind === 'vector' &&
      GRID_IDS.includes(whole.value.builtins?.[member])
    );
  };
  const nodes = nodesReachedFrom([entry]);
  const parts = nodes.flatMap((node) => {
    if (node.kind === 'swizzle') return { of: node.base, isY: node.components.includes(1) };
    if (node.kind !== 'index' || node.base.type.kind !== 'vector') return [];
    return { of: node.base, isY: node.index.kind === 'constant' && Number(node.index.scalars[0]) === 1 };
  });
  // An id that is passed on whole may be read under another name.
  const isPassedOn = nodes.filter(isId).length > parts.filter(({ of }) => isId(of)).length;
  return parts.some(({ of, isY }) => isY && (isPassedOn || isId(of))) ? 2 : 1;
}
