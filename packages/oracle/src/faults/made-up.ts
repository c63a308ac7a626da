// Makes up all that a host would give an entry point, and keeps a list of it.
import { roundToFloat16, toFloat16Bits } from '@trefoil/core/internal';
import {
  type EntryPoint,
  elementOf,
  isFloat,
  isResource,
  lengthOf,
  type NumericType,
  type Resource,
  runtimeArrayOf,
  type ScalarKind,
  sizeOf,
  strideOf,
  type TextureType,
  type Type,
} from '@trefoil/wgsl';
import { shaderError } from '../arithmetic/expression.js';
import { product } from '../contract/signature.js';
import { createRandom } from '../inputs/generators.js';
import type { Block } from '../launch/call.js';
import type { PlannedPass } from '../launch/shader.js';
import { MAX_WORKGROUPS } from '../webgpu/launch.js';
import { texelBytesOf } from '../webgpu/plan-host.js';
import { gridAxesOf } from '../webgpu/reflect.js';
import type { Assumption } from './assumptions.js';

export interface Given {
  /** As `assume` takes it: `params.width`, `values`, `length(values)`, `size(image)` or `workgroups(main)`. */
  name: string;
  value: string;
  /** `elements` are those of an array or a texture. */
  kind: 'number' | 'elements' | 'extent' | 'override';
  /** The shader's own comment gave it. */
  isAssumed: boolean;
  /** Why an array was made longer. */
  note?: string | undefined;
}

export interface Guesses {
  /** Of the arrays that an earlier run showed to be too short. */
  lengths: Map<string, { length: number; note: string }>;
  /** Lowered for loops that the usual integers keep going for too long. */
  mostInteger: number;
}

/** Of one binding. */
const MAX_BYTES = 2 ** 26;
/** Elements below this collide often, as the keys of a histogram do, and are an index into most arrays. */
const ELEMENT_LIMIT = 16;
const RANDOM_INTEGERS = `random, from 0 to ${ELEMENT_LIMIT - 1}`;
const RANDOM_FLOATS = 'random, from 0 to 1';
const LAYERS = 4;
const LEAST_SIDE = 16;
const MOST_TEXTURE_ROWS = 256;
const SAMPLED_FORMATS: Partial<Record<ScalarKind, string>> = { u32: 'rgba8uint', i32: 'rgba8sint' };

function setScalar(view: DataView, at: number, kind: ScalarKind, value: number): void {
  if (kind === 'f16') view.setUint16(at, toFloat16Bits(roundToFloat16(value)), true);
  else if (kind === 'f32') view.setFloat32(at, value, true);
  else view.setUint32(at, value, true);
}

/** In order. `length` is that of an array that the binding sizes. */
function eachScalar(
  type: Type,
  at: number,
  length: number,
  visit: (at: number, of: NumericType) => void,
): void {
  if (type.kind === 'struct') {
    for (const member of type.members) eachScalar(member.type, at + member.offset, length, visit);
  } else if (type.kind === 'array' || type.kind === 'matrix' || type.kind === 'vector') {
    const [element, stride, count] = [elementOf(type), strideOf(type), lengthOf(type) ?? length];
    for (let i = 0; i < count; i++) eachScalar(element, at + i * stride, length, visit);
  } else visit(at, type as NumericType);
}

export class MadeUpCall {
  readonly given: Given[] = [];
  readonly blocks: Block[] = [];
  readonly bindings: PlannedPass['bindings'];
  readonly workgroups: number[];
  /** Of the arrays that their bindings size, by the binding's name. */
  readonly lengths: Map<string, number> = new Map();
  readonly #assumptions: ReadonlyMap<string, Assumption>;
  readonly #guesses: Guesses;
  readonly #random = createRandom(1);
  /** The invocations along the grid's longer side. Integers have this value, so that `id < count` lets all through. */
  readonly #side: number;
  readonly #area: number;

  /** An array in `measured` ends one short of the grid, where the shader's own test of its length must hold. */
  constructor(
    entry: EntryPoint,
    assumptions: ReadonlyMap<string, Assumption>,
    guesses: Guesses,
    measured: ReadonlySet<string>,
  ) {
    [this.#assumptions, this.#guesses] = [assumptions, guesses];
    const [axes, sizes] = [gridAxesOf(entry), entry.workgroupSize];
    const grid = sizes.map((size, axis) => (axis < axes ? Math.max(2, Math.ceil(LEAST_SIDE / size)) : 1));
    this.workgroups = this.#extent(`workgroups(${entry.name})`, grid.slice(0, axes || 1), MAX_WORKGROUPS, 3);
    const [x, y, z] = sizes.map((size, axis) => size * (this.workgroups[axis] ?? 1));
    this.#side = Math.max(x, y, z, LEAST_SIDE);
    this.#area = this.#side ** (y > 1 ? 2 : 1) * z;
    for (const { name, space } of entry.variables)
      if (space === 'immediate') throw shaderError(`${name} is var<immediate>, which cannot be made up`);
    this.bindings = [...entry.variables].filter(isResource).map((resource) => {
      const { name, group, binding, type } = resource;
      if (type.kind === 'sampler')
        return { group, binding, to: type.isComparison ? { compare: 'less' } : {} };
      const block =
        type.kind === 'texture' ? this.#texture(name, type) : this.#buffer(resource, measured.has(name));
      return { group, binding, to: this.blocks.push(block) - 1 };
    });
  }

  #note(name: string, kind: Given['kind'], value: string, note?: string): Assumption | undefined {
    const assumed = this.#assumptions.get(name);
    this.given.push({ name, kind, value: assumed?.text ?? value, isAssumed: assumed !== undefined, note });
    return assumed;
  }

  #extent(name: string, guess: number[], most: number, axes = guess.length, note?: string): number[] {
    const assumed = this.#note(name, 'extent', guess.join(', '), note);
    if (!assumed) return guess;
    const sizes = Array.from({ length: assumed.count }, (_, i) => assumed.at(i));
    if (sizes.length <= axes && sizes.every((size) => Number.isInteger(size) && size >= 1 && size <= most))
      return sizes;
    const wanted = axes === 1 ? 'a whole number' : `up to ${axes} whole numbers`;
    throw shaderError(`line ${assumed.line}: ${name} must be ${wanted} from 1 to ${most}`);
  }

  #bytes(name: string, count: number): Uint8Array {
    if (count > MAX_BYTES)
      throw shaderError(`${name} would take ${count} bytes, and at most ${MAX_BYTES} are made up`);
    return new Uint8Array(Math.ceil(count / 4) * 4);
  }

  #buffer({ name, type }: Resource, isMeasured: boolean): Block {
    const { offset = sizeOf(type), stride = 0 } = runtimeArrayOf(type) ?? {};
    if (stride > 0) {
      const most = Math.floor((MAX_BYTES - offset) / stride);
      const { length = Math.min(most, this.#area - Number(isMeasured)), note } =
        this.#guesses.lengths.get(name) ?? {};
      this.lengths.set(name, this.#extent(`length(${name})`, [Math.max(1, length)], most, 1, note)[0]);
    }
    const length = this.lengths.get(name) ?? 0;
    const bytes = this.#bytes(name, offset + stride * length);
    this.#fill(new DataView(bytes.buffer), 0, name, type, length);
    return { bytes, isWritten: false };
  }

  /** A struct's members each have a name of their own. All within an array share one. */
  #fill(view: DataView, start: number, name: string, type: Type, length: number): void {
    if (type.kind === 'struct') {
      for (const member of type.members)
        this.#fill(view, start + member.offset, `${name}.${member.name}`, member.type, length);
      return;
    }
    const isArray = type.kind === 'array';
    const usual = Math.min(this.#side, this.#guesses.mostInteger);
    const integer = /(^|\.)(_|pad)|offset|start|base/i.test(name) ? 0 : usual;
    const guess = ({ kind, scalar }: NumericType): number => {
      if (kind === 'atomic') return 0;
      if (isFloat(scalar)) return isArray ? this.#random.uniform() : 1;
      return isArray ? this.#random.below(ELEMENT_LIMIT) : integer;
    };
    const [assumed, words] = [this.#assumptions.get(name), new Set<string | number>()];
    let count = 0;
    eachScalar(type, start, length, (at, of) => {
      const value = assumed ? assumed.at(count++) : guess(of);
      setScalar(view, at, of.scalar, value);
      if (assumed) return;
      if (!isArray || of.kind === 'atomic') words.add(value);
      else words.add(isFloat(of.scalar) ? RANDOM_FLOATS : RANDOM_INTEGERS);
    });
    this.#note(name, isArray ? 'elements' : 'number', [...words].join('; '));
  }

  #texture(name: string, { name: kind, dimension, scalar, isDepth, storage }: TextureType): Block {
    if (kind === 'texture_external') throw shaderError(`${name} is a ${kind}, which cannot be made up`);
    const side = Math.min(this.#side, dimension.startsWith('cube') ? MOST_TEXTURE_ROWS : Infinity);
    const rows = Math.min(side, MOST_TEXTURE_ROWS);
    const guess = {
      '1d': [side],
      '2d': [side, rows],
      '2d-array': [side, rows, LAYERS],
      '3d': [side, rows, LEAST_SIDE],
    }[dimension as '2d'] ?? [side, side, 6];
    const [width, height = 1, depth = 1] = this.#extent(`size(${name})`, guess, 2 ** 13);
    const format = storage?.format ?? (isDepth ? 'depth16unorm' : (SAMPLED_FORMATS[scalar] ?? 'rgba8unorm'));
    const size = [width, height, depth];
    const bytes = this.#bytes(name, product(size) * texelBytesOf(format));
    // Random bytes would be huge numbers or NaN in a storage format.
    if (!storage)
      for (const i of bytes.keys()) bytes[i] = this.#random.below(scalar === 'f32' ? 256 : ELEMENT_LIMIT);
    const value = storage ? '0' : scalar === 'f32' ? RANDOM_FLOATS : RANDOM_INTEGERS;
    const assumed = storage?.access === 'write' ? undefined : this.#note(name, 'elements', value);
    if (assumed)
      throw shaderError(`line ${assumed.line}: a texture's size can be assumed, but not its texels`);
    return { bytes, isWritten: storage !== undefined, texture: { format, size, dimension } };
  }
}
