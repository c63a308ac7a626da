// Matches a shader to a contract, and lays out a call for each input.
import { type NumericArray, STORED_ARRAYS, type StoredType } from '@trefoil/core';
import { type EntryPoint, isResource } from '@trefoil/wgsl';
import { shaderError } from '../arithmetic/expression.js';
import { decode, encode, type NarrowFloat } from '../arithmetic/float-formats.js';
import { sizesOf } from '../contract/dimensions.js';
import { fieldsOf, product, requireSignature, type Signature, shapeOfInput } from '../contract/signature.js';
import type { AsyncContract } from '../contract/types.js';
import { GUARD_BYTES } from '../launch/call.js';
import { type Action, countOf, type Directives, readDirectives } from './directives.js';
import { type Launch, type LaunchBuffer, MAX_WORKGROUPS } from './launch.js';
import { type Binding, gridAxesOf, MAPPING, type Reflection, reflect } from './reflect.js';

/** To an even length, with a NaN. */
function padded(values: NumericArray): Float32Array {
  const result = new Float32Array(values.length + (values.length % 2)).fill(Number.NaN);
  result.set(values);
  return result;
}

function dispatchesAnything(steps: readonly Action[]): boolean {
  return steps.some(
    (step) => step.kind === 'dispatch' || (step.kind === 'repeat' && dispatchesAnything(step.steps)),
  );
}

export class ShaderProgram<Input extends object> {
  readonly #contract: AsyncContract<Input, object>;
  readonly #signature: Signature<Input>;
  readonly #reflection: Reflection;
  readonly #directives: Directives;
  readonly #callsArrayLength: boolean;
  readonly #uses: Launch['uses'];
  /** The one entry point of a shader that declares no dispatch. */
  readonly #undeclared: EntryPoint | undefined;

  constructor(contract: AsyncContract<Input, object>, source: string) {
    this.#contract = contract;
    this.#signature = requireSignature(contract);
    this.#reflection = reflect(source);
    const { inputs, parameters = [] } = this.#signature;
    const { bindings, entryPoints } = this.#reflection;
    this.#callsArrayLength = entryPoints.some(({ builtins }) => builtins.has('arrayLength'));
    const lengths = Object.keys(inputs).map((name) => `${name}Length`);
    const variables = [
      ...new Set([...parameters, ...Object.keys(contract.dimensions ?? {}), ...lengths, 'iteration']),
    ];
    const entries = entryPoints.map(({ name }) => name);
    const buffers = bindings.filter(({ name }) => !['input', 'params'].includes(this.#roleOf(name)));
    this.#directives = readDirectives(source, {
      entries,
      buffers: buffers.map(({ name }) => name),
      variables,
    });
    this.#checkBindings(variables);
    const usedBy = (entry: EntryPoint): string[] =>
      [...entry.variables].filter(isResource).map(({ name }) => name);
    this.#uses = Object.fromEntries(entryPoints.map((entry) => [entry.name, usedBy(entry)]));
    if (dispatchesAnything(this.#directives.steps)) return;
    if (entries.length !== 1) {
      const advice = `, so it must declare its dispatches, as in "// trefoil: dispatch(${entries[0]}, 1)"`;
      throw shaderError(
        `the shader has ${entries.length} compute entry points${entries.length > 0 ? advice : ''}`,
      );
    }
    [this.#undeclared] = entryPoints;
  }

  get supports(): string {
    return this.#directives.supports.join(', ');
  }

  /** `notes` may help to explain a failure. The sanitizer sees every index, so it needs no guard bands. */
  launchOf(input: Input, isSanitized: boolean): { launch: Launch; notes: string[] } | { leftOut: string } {
    const { inputs, parameters = [] } = this.#signature;
    const variables = {
      ...sizesOf(this.#contract.dimensions, input),
      ...Object.fromEntries(parameters.map((name) => [name, fieldsOf<number>(input)[name]])),
      ...Object.fromEntries(
        Object.keys(inputs).map((name) => [`${name}Length`, fieldsOf<Uint8Array>(input)[name].length]),
      ),
      iteration: 0,
    };
    const buffers = this.#reflection.bindings.map((binding) =>
      this.#bufferOf(binding, input, variables, isSanitized),
    );
    const isPadded = ({ role, dataBytes, boundBytes, layout }: LaunchBuffer): boolean =>
      role === 'input' && layout.stride !== undefined && boundBytes > dataBytes;
    if (this.#callsArrayLength && buffers.some(isPadded))
      return { leftOut: 'a binding cannot be that short, so arrayLength cannot tell; use params' };
    const launch = { buffers, uses: this.#uses, steps: this.#directives.steps, variables };
    const notes = this.#reflection.bindings.flatMap((binding) => {
      const {
        name,
        layout: { scalar },
      } = binding;
      const type = this.#packingOf(binding) ? undefined : this.#typeOf(name);
      const isMisread = type !== undefined && (type === 'f32') !== (scalar === 'f32');
      return isMisread ? `${name} holds ${type}, but the shader declares ${scalar}` : [];
    });
    if (!this.#undeclared) return { launch, notes };

    const { name: entry } = this.#undeclared;
    const groups = this.#groupsFor(this.#undeclared, input);
    if (groups.some((count) => count > MAX_WORKGROUPS))
      return { leftOut: 'an invocation for each element takes over 65,535 workgroups; declare a dispatch' };
    const step: Action = {
      kind: 'dispatch',
      line: 0,
      entry,
      groups: groups.map((value) => ({ type: 'Literal', value })),
    };
    notes.push(`no dispatch is declared, so the host made dispatch(${entry}, ${groups.join(', ')})`);
    return { launch: { ...launch, steps: [...launch.steps, step] }, notes };
  }

  /** The outputs as the contract has them. */
  unpacked(input: Input, output: object): object {
    const result = { ...fieldsOf<NumericArray>(output) };
    for (const binding of this.#reflection.bindings) {
      const [{ name }, packing] = [binding, this.#packingOf(binding)];
      if (!packing || !result[name]) continue;
      const halves = new Uint16Array(new Uint32Array(result[name]).buffer);
      result[name] = decode(halves.subarray(0, product(this.#signature.outputs[name].shape(input))), packing);
    }
    return result;
  }

  /** f16 and bf16 go two to a word, unless the shader declares f32. */
  #packingOf({ name, layout }: Binding): NarrowFloat | undefined {
    return layout.scalar === 'f32'
      ? undefined
      : (this.#signature.inputs[name] ?? this.#signature.outputs[name])?.format;
  }

  #typeOf(name: string): StoredType | undefined {
    return (this.#signature.inputs[name] ?? this.#signature.outputs[name])?.type;
  }

  #roleOf(name: string): LaunchBuffer['role'] {
    const { inputs, outputs } = this.#signature;
    if (name === 'params') return 'params';
    if (Object.hasOwn(inputs, name)) return 'input';
    if (Object.hasOwn(outputs, name)) return 'output';
    return name.endsWith('Length') && outputs[name.slice(0, -'Length'.length)]?.isVariable
      ? 'length'
      : 'scratch';
  }

  #checkBindings(variables: readonly string[]): void {
    const { inputs, outputs } = this.#signature;
    const { bindings } = this.#reflection;
    const needed = Object.entries(outputs).flatMap(([name, { isVariable }]) =>
      isVariable ? [name, `${name}Length`] : [name],
    );
    const names = `${this.#contract.name} has ${[...Object.keys(inputs), ...needed].join(', ')} and params`;
    const own = bindings.map(({ name }) => name).join(', ') || 'no binding';
    for (const name of needed) {
      if (!bindings.some((binding) => binding.name === name && binding.type === 'storage'))
        throw shaderError(
          `the shader has no var<storage, read_write> named ${name}; ${names}, and the shader has ${own}. ${MAPPING}`,
        );
    }
    for (const { name, type, layout } of bindings) {
      const { length, line } = this.#directives.scratch.get(name) ?? {};
      const role = this.#roleOf(name);
      if (line && role !== 'scratch')
        throw shaderError(`line ${line}: ${name} is the job's, and not scratch`);
      if (role === 'scratch' && ((layout.stride && !length) || (type !== 'storage' && !line)))
        throw shaderError(
          `the binding ${name} is unknown: ${names}, and a buffer of your own needs "// trefoil: scratch(${name}, LENGTH)". ${MAPPING}`,
        );
      if (this.#typeOf(name) === 'f64' && layout.scalar !== 'u32')
        throw shaderError(`${name} holds f64, which WGSL lacks, so it must be declared as pairs of u32`);
      if (role !== 'params') continue;
      if (!layout.members) throw shaderError('params must be a struct');
      for (const member of layout.members.filter((own) => !/^(_|pad)/.test(own.name))) {
        if (!variables.includes(member.name))
          throw shaderError(`params.${member.name} is not one of: ${variables.join(', ')}. ${MAPPING}`);
        if (!/^[fiu]32$/.test(member.type))
          throw shaderError(`params.${member.name} must be a u32, an i32 or an f32`);
      }
    }
  }

  #bufferOf(
    binding: Binding,
    input: Input,
    variables: Launch['variables'],
    isSanitized: boolean,
  ): LaunchBuffer {
    const { name, type, layout } = binding;
    const { size, stride = 0, align } = layout;
    const role = this.#roleOf(name);
    const own: Partial<LaunchBuffer> = {};
    let dataBytes = Math.max(size, 4);
    // WGSL has no narrower integers.
    const bytesOf = (count: number, elementBytes: number): number => count * Math.max(4, elementBytes);
    if (role === 'input') {
      const [values, packing] = [fieldsOf<Uint8Array>(input)[name], this.#packingOf(binding)];
      own.data = packing ? new Uint32Array(encode(padded(values), packing).buffer) : values;
      dataBytes = bytesOf(own.data.length, own.data.BYTES_PER_ELEMENT);
    } else if (role === 'output') {
      const { type: elementType, shape, isVariable } = this.#signature.outputs[name];
      const [length, isPacked] = [product(shape(input)), this.#packingOf(binding)];
      Object.assign(own, {
        elementType: isPacked ? 'u32' : elementType,
        lengthBuffer: isVariable ? `${name}Length` : undefined,
      });
      dataBytes = bytesOf(
        isPacked ? Math.ceil(length / 2) : length,
        STORED_ARRAYS[elementType].BYTES_PER_ELEMENT,
      );
    } else if (role === 'scratch') {
      const { length, line = 0 } = this.#directives.scratch.get(name) ?? {};
      dataBytes =
        Math.ceil((size + (length && stride ? stride * countOf(length, variables, line) : 0)) / 4) * 4;
    }
    const isGuarded = type !== 'uniform' && !this.#callsArrayLength;
    const leastBytes = Math.ceil((size + stride) / Math.max(4, align)) * Math.max(4, align);
    // The data may end within a vector or a struct.
    const rest = stride && (stride - ((dataBytes - size) % stride)) % stride;
    const guardBytes = isSanitized ? Math.ceil(rest / 4) * 4 : GUARD_BYTES;
    const boundBytes = Math.max(leastBytes, dataBytes + (isGuarded ? guardBytes : 0));
    return { ...binding, ...own, role, dataBytes, boundBytes };
  }

  #groupsFor(entry: EntryPoint, input: Input): number[] {
    const { inputs, outputs } = this.#signature;
    const [axes, [x, y]] = [gridAxesOf(entry), entry.workgroupSize];
    if (axes === 0) return [1];
    const shapes = [
      ...Object.entries(inputs).map(([own, array]) =>
        shapeOfInput(array, fieldsOf<Uint8Array>(input)[own], input),
      ),
      ...Object.values(outputs).flatMap(({ shape, isVariable }) => (isVariable ? [] : [shape(input)])),
    ];
    const [height, width] = shapes.find((shape) => shape.length > 1) ?? [1, Math.max(1, ...shapes.flat())];
    const isFlat = !shapes.some((shape) => shape.length > 1) || (y === 1 && axes === 1);
    return isFlat ? [Math.ceil((width * height) / x)] : [Math.ceil(width / x), Math.ceil(height / y)];
  }
}
