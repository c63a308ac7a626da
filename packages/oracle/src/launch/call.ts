// One call of a launch file, and the reading of what its kernels left. Shaders and CUDA share it.

import { type NumericArray, show, TrefoilError } from '@trefoil/core';
import { invalidArgument } from '@trefoil/core/internal';
import type { TextureType } from '@trefoil/wgsl';
import type { TensorType } from '../arithmetic/float-formats.js';
import { type Outcome, thrownText } from '../check/runner.js';
import { sizesOf } from '../contract/dimensions.js';
import { fieldsOf, requireSignature, type Signature, shapeOfInput } from '../contract/signature.js';
import type { AsyncContract } from '../contract/types.js';
import { type Margins, Region } from './memory.js';
import type { CudaLaunch, Extent, LaunchModule, LaunchOf, LaunchTools } from './types.js';

/** A buffer or a texture, as an executor gets it. */
export interface Block {
  bytes: Uint8Array;
  /** Whether to give it back afterwards. */
  isWritten: boolean;
  /** `dimension` is its view's, if that is not the usual one for its size. */
  texture?: { format: string; size: readonly number[]; dimension?: TextureType['dimension'] } | undefined;
}

export const GUARD_BYTES = 4096;

export function launchError(message: string): TrefoilError {
  return new TrefoilError('invalid-argument', `the launch: ${message}`);
}

export function checkLaunchModule<Launch>(
  given: LaunchModule<Launch> | LaunchModule<Launch>['default'],
): LaunchModule<Launch> {
  const module = typeof given === 'function' ? { default: given } : given;
  if (typeof module?.default !== 'function')
    throw invalidArgument("a launch file's default export", module?.default, 'a function of the input');
  const { alignment = 1 } = module;
  if (!(Number.isInteger(alignment) && alignment >= 1))
    throw invalidArgument("a launch file's alignment", alignment, 'a whole number from 1');
  return module;
}

export function checkKeys(what: string, given: object, known: readonly string[]): void {
  const stray = Object.keys(given).find((name) => !known.includes(name));
  if (stray) throw launchError(`${what} names ${stray}, which is not one of: ${known.join(', ') || 'none'}`);
}

export function extentOf(name: string, given: Extent | undefined): number[] {
  const sides = [given].flat() as number[];
  if (sides.length > 3 || !sides.every((side) => Number.isSafeInteger(side) && side >= 0))
    throw launchError(
      `${name} is ${show(String(given))}, but must be one to three whole numbers; round up with Math.ceil`,
    );
  return [...sides, 1, 1, 1].slice(0, 3);
}

export function editedSource(
  text: string,
  { source, replace = {} }: Pick<CudaLaunch, 'source' | 'replace'>,
): string {
  return Object.entries(replace).reduce(
    (edited, [from, to]) => {
      if (!edited.includes(from)) throw launchError(`replace names ${show(from)}, which is not in the file`);
      return edited.replaceAll(from, () => String(to));
    },
    source ? String(calling(() => source(text))) : text,
  );
}

function calling<Result>(work: () => Result, advice = ''): Result {
  try {
    return work();
  } catch (error) {
    throw launchError(`it threw: ${thrownText(error)}${advice}`);
  }
}

export class LaunchCall<Pass extends object, Input extends object> {
  readonly launch: LaunchOf<Pass>;
  readonly passes: Pass[];
  readonly arrays: Record<string, Region> = {};
  /** The job's sizes and parameters, and each input's length. */
  readonly numbers: Record<string, number>;
  readonly #signature: Signature<Input>;
  readonly #used: (Region | Uint8Array)[] = [];
  readonly #written = new Set<Region>();

  constructor(
    contract: AsyncContract<Input, object>,
    module: LaunchModule<LaunchOf<Pass>>,
    input: Input,
    keys: readonly string[],
  ) {
    this.#signature = requireSignature(contract);
    const { inputs, outputs, parameters = [] } = this.#signature;
    const fields = fieldsOf<NumericArray>(input);
    this.numbers = {
      ...Object.fromEntries(Object.keys(inputs).map((name) => [`${name}Length`, fields[name].length])),
      ...sizesOf(contract.dimensions, input),
      ...Object.fromEntries(parameters.map((name) => [name, fieldsOf<number>(input)[name]])),
    };
    // The sizes decide, so that a saved case fails again. No two arrays have the same gaps.
    const turn = Object.values(sizesOf(contract.dimensions, input)).reduce(
      (hash, size) => (31 * hash + size) % 251,
      7,
    );
    const add = (name: string, type: TensorType, shape: number[], data?: NumericArray): Region => {
      const [rank, unit] = [Object.keys(this.arrays).length, turn % 7 === 0 ? 0 : (module.alignment ?? 1)];
      this.arrays[name] = new Region(
        name,
        type,
        shape,
        [unit * (1 + 3 * rank + (turn % 3)), unit * (1 + 2 * rank + (turn % 2))],
        data,
      );
      return this.arrays[name];
    };
    for (const [name, own] of Object.entries(inputs))
      add(name, own.format ?? own.type, shapeOfInput(own, fields[name], input), fields[name]);
    for (const [name, { type, format, shape, isVariable }] of Object.entries(outputs)) {
      add(name, format ?? type, shape(input));
      if (isVariable) add(`${name}Length`, 'u32', [1]).fill(0);
    }
    const tools: LaunchTools = {
      scratch: (length, type = 'f32') =>
        new Region('a scratch buffer', type, [extentOf("a scratch buffer's length", length)[0]], [0, 0]),
      texture(array, format, size = (array as Region).shape.slice(0, 2).reverse()) {
        return Object.assign(array as Region, {
          texture: { format, size: extentOf("a texture's size", size) },
        });
      },
    };
    const given = `. It is given the numbers ${Object.keys(this.numbers).join(', ')}, and the arrays ${Object.keys(this.arrays).join(', ')}`;
    this.launch = calling(() => module.default({ ...this.numbers, ...input }, this.arrays, tools), given);
    if (typeof this.launch !== 'object' || !this.launch || 'then' in this.launch)
      throw launchError(`it gave ${show(this.launch)}, but must give a plain object`);
    const { passes = [{} as Pass], results = {}, ...common } = this.launch;
    for (const own of [common, ...passes]) checkKeys('it', own, [...keys, 'passes', 'results']);
    checkKeys('results', results, Object.keys(this.arrays));
    const merged = (pass: Pass, name: string): object | false =>
      name in common &&
      name in pass && { [name]: { ...fieldsOf<object>(common)[name], ...fieldsOf<object>(pass)[name] } };
    this.passes = passes.map((pass) =>
      Object.assign(
        {},
        common,
        pass,
        ...['bindings', 'overrides', 'replace'].map((name) => merged(pass, name)),
      ),
    );
  }

  /** Gives the number of its block. Bytes are constant data. */
  use(memory: Region | Uint8Array, isWritten: boolean): number {
    if (isWritten && memory instanceof Region) this.#written.add(memory);
    const known = memory instanceof Region ? this.#used.indexOf(memory) : -1;
    return known < 0 ? this.#used.push(memory) - 1 : known;
  }

  #holderOf(name: string): Region {
    const holder = this.launch.results?.[name] ?? this.arrays[name];
    if (holder instanceof Region && this.#written.has(holder)) return holder;
    throw launchError(
      `no kernel is given ${name} to write. Bind it, or say where it ends up, as in results: { ${name}: ${Object.keys(this.arrays)[0]} }`,
    );
  }

  /** `finish` takes the written blocks as they are afterwards, by their numbers. */
  pack(marginsOf: (region: Region) => Margins): {
    blocks: Block[];
    finish(after: Readonly<Record<number, Uint8Array>>): Outcome;
  } {
    const names = Object.keys(this.arrays).filter((name) => !this.arrays[name].data);
    const holders = new Map(names.map((name) => [name, this.#holderOf(name)]));
    const blocks = this.#used.map(
      (own): Block =>
        own instanceof Region
          ? { bytes: own.pack(marginsOf(own)), isWritten: this.#written.has(own), texture: own.texture }
          : { bytes: own, isWritten: false },
    );
    const finish = (after: Readonly<Record<number, Uint8Array>>): Outcome => {
      // A copy is aligned.
      const memory = new Map(
        [...this.#written].map((own) => [own, new Uint8Array(after[this.#used.indexOf(own)])]),
      );
      const placeOf = (own: Region): [Uint8Array, number] => [
        memory.get(own) as Uint8Array,
        marginsOf(own).lead,
      ];
      const failures = [...memory].flatMap(([own, bytes]) =>
        own.damage(
          blocks[this.#used.indexOf(own)].bytes,
          bytes,
          marginsOf(own).lead,
          [...holders.values()].includes(own),
        ),
      );
      const [output, notes] = [
        {} as Record<string, NumericArray>,
        Object.values(this.arrays).flatMap(({ note }) => note ?? []),
      ];
      for (const [name, { type, isVariable }] of Object.entries(this.#signature.outputs)) {
        const [holder, counter] = [holders.get(name) as Region, holders.get(`${name}Length`) as Region];
        const length = isVariable ? counter.unpack(...placeOf(counter), 'u32')[0] : this.arrays[name].length;
        if (length > holder.length)
          failures.push({
            message: `${name} has room for ${holder.length} elements, but needs ${length}`,
            kind: 'bad-output',
            output: name,
          });
        output[name] = holder.unpack(...placeOf(holder), type).subarray(0, length);
        if (length === holder.length && holder.isPoisoned(...placeOf(holder)))
          notes.push(
            `some of ${name} is poison: it was never written, or comes from outside an array. If it must start at zero, give ${name}.fill(0)`,
          );
      }
      return { output, failures, notes };
    };
    return { blocks, finish };
  }
}
