// A contract from a signature: its sizes, values, shrinking and limits. What is right is left to `expect`.
import { type NumericArray, TrefoilError } from '@trefoil/core';
import fc from 'fast-check';
import { FLOAT_FORMATS, isFloat, isNarrow, storageOf } from '../arithmetic/float-formats.js';
import type { Dimension, Sizes } from '../contract/dimensions.js';
import { fieldsOf, type InputArray, product, type Signature } from '../contract/signature.js';
import { boundarySizes, createRandom, seeds } from '../inputs/generators.js';
import { probesOf } from '../inputs/probes.js';
import { type Declaration, parseSignature, shapeOf, type Tensor, valuesOf } from './declaration.js';
import { cutAxis, sizesToProbe } from './shapes.js';
import type { TensorInputs, TensorOptions } from './types.js';
import { boundsOf, createArray, createScalar, kindsOf, type Wanted } from './values.js';

export const MAX_TENSOR_WORK: number = 2 ** 24 + 2 ** 16;
const RANDOM_WORK = 2 ** 15;
/** Above this share of the most work, a size gets one kind of values and not two. */
const LARGE_SHARE = 1 / 8;

type Fields = Record<string, NumericArray | number>;

/** The inputs of one signature. */
export class Tensors {
  readonly declaration: Declaration;
  readonly #options: TensorOptions;

  constructor(signature: string, options: TensorOptions = {}) {
    this.declaration = parseSignature(signature);
    this.#options = options;
  }

  /** The same for every size. */
  sizesAt(sizeOf: (name: string, index: number) => number): Sizes {
    return Object.fromEntries(this.declaration.sizes.map((name, index) => [name, sizeOf(name, index)]));
  }

  sizesOf(input: object): Sizes {
    const first = fieldsOf<NumericArray>(input)[this.declaration.inputs[0].name];
    return this.sizesAt((name) =>
      name === this.#options.length ? first.length : fieldsOf<number>(input)[name],
    );
  }

  shapeOf(tensor: Tensor, sizes: Sizes): number[] {
    return shapeOf(this.declaration, tensor, sizes);
  }

  wanted(tensor: Tensor, sizes: Sizes): Wanted {
    const [shape, range] = [
      this.shapeOf(tensor, sizes),
      tensor.range && valuesOf(this.declaration, tensor.range, sizes),
    ];
    return {
      type: tensor.type,
      length: product(shape),
      width: shape[shape.length - 1],
      range,
      reach: this.#options.reach?.(sizes),
    };
  }

  work(sizes: Sizes): number {
    const { inputs, outputs } = this.declaration;
    const lengths = [...inputs, ...outputs].map((own) => product(this.shapeOf(own, sizes)));
    return Math.max(this.#options.work?.(sizes) ?? product(Object.values(sizes)), ...lengths);
  }

  /** The most that every size can be at once, for so much work. */
  sideFor(work: number): number {
    let side = 1;
    for (let step = 2 ** 25; step >= 1; step /= 2)
      if (this.work(this.sizesAt(() => side + step)) <= work) side += step;
    return side;
  }

  /** Whether every axis is whole and has elements, and every range has values. */
  allows(sizes: Sizes): boolean {
    const { inputs, outputs, scalars } = this.declaration;
    const least = this.#options.length ? 0 : 1;
    return [...inputs, ...scalars, ...outputs].every((own) => {
      const [low, high] = boundsOf(this.wanted(own, sizes));
      return (
        low <= high &&
        valuesOf(this.declaration, own.axes, sizes).every((side) => Number.isInteger(side) && side >= least)
      );
    });
  }

  /** The first input has this kind of values. The others have plain ones. */
  create(kind: string, sizes: Sizes, seed: number): Fields {
    const { inputs, scalars, fixed } = this.declaration;
    const random = createRandom(seed);
    const rank = kindsOf(inputs[0].type).indexOf(kind);
    const kindOf = (own: Tensor): string =>
      own === inputs[0]
        ? kind
        : kindsOf(own.type)[rank === 0 || !isFloat(own.type) ? 0 : 1 + random.below(2)];
    return Object.fromEntries([
      ...inputs.map((own) => [own.name, createArray(kindOf(own), this.wanted(own, sizes), random)]),
      ...Object.entries(sizes).filter(([name]) => name !== this.#options.length),
      ...scalars.map((own) => [own.name, createScalar(this.wanted(own, sizes), random)]),
      ...Object.entries(fixed),
    ]);
  }

  refuse(input: object): string | undefined {
    const sizes = this.sizesOf(input);
    if (!this.allows(sizes))
      return `the signature has no arrays where ${Object.entries(sizes)
        .map((own) => own.join(' is '))
        .join(', ')}`;
    for (const tensor of this.declaration.inputs) {
      const [{ name, type }, wanted] = [tensor, this.wanted(tensor, sizes)];
      const [array, [least, most], { reach = Number.POSITIVE_INFINITY }] = [
        fieldsOf<NumericArray>(input)[name],
        boundsOf(wanted),
        wanted,
      ];
      if (array.length !== wanted.length)
        return `${name} has ${array.length} elements, but must have ${wanted.length}`;
      for (const value of array) {
        if (!(value >= least && value <= most))
          return `${name} has ${value}, which is not from ${least} to ${most}`;
        if (isFloat(type) && Math.abs(value) > reach)
          return `${name} has ${value}, with which some order of operations may overflow`;
        if (isNarrow(type) && FLOAT_FORMATS[type].round(value) !== value)
          return `${name} has ${value}, which is no ${type}`;
      }
    }
    return undefined;
  }

  #cut(input: Fields, name: string, start: number, count: number): Fields {
    const sizes = this.sizesOf(input);
    const smaller = { ...sizes, [name]: sizes[name] - count };
    const result = name === this.#options.length ? { ...input } : { ...input, [name]: smaller[name] };
    for (const tensor of this.declaration.inputs) {
      const shape = this.shapeOf(tensor, sizes);
      let array = input[tensor.name] as NumericArray;
      for (const [axis, side] of this.shapeOf(tensor, smaller).entries()) {
        if (side >= shape[axis]) continue;
        array = cutAxis(array, shape, axis, Math.min(start, side), shape[axis] - side);
        shape[axis] = side;
      }
      const [least, most] = boundsOf(this.wanted(tensor, smaller));
      result[tensor.name] = tensor.range
        ? array.map((value) => Math.max(least, Math.min(value, most)))
        : array;
    }
    return result;
  }

  get signature(): Signature<Fields> {
    const { inputs, scalars, fixed, outputs, sizes } = this.declaration;
    const axesOf = (tensor: Tensor): InputArray['shape'] =>
      (tensor.axes.length === 1 && tensor.axes[0].name === undefined) ||
      tensor.axes.some(({ name }) => name && name === this.#options.length)
        ? undefined
        : tensor.axes.map(
            ({ name }, i) =>
              (name as string | undefined) ?? ((input) => this.shapeOf(tensor, this.sizesOf(input))[i]),
          );
    return {
      inputs: Object.fromEntries(
        inputs.map((own) => [own.name, { ...storageOf(own.type), shape: axesOf(own) }]),
      ),
      parameters: [
        ...sizes.filter((name) => name !== this.#options.length),
        ...scalars.map(({ name }) => name),
        ...Object.keys(fixed),
      ],
      outputs: Object.fromEntries(
        outputs.map((own) => [
          own.name,
          { ...storageOf(own.type), shape: (input: Fields) => this.shapeOf(own, this.sizesOf(input)) },
        ]),
      ),
    };
  }

  /** The nearest sizes that the signature allows, if these are not. */
  near(sizes: Sizes): Sizes {
    const random = createRandom(1);
    for (let tries = 0; tries < 2000; tries++) {
      // Upwards at first, and then either way.
      const own = this.sizesAt(
        (name) => Math.ceil(sizes[name] * (tries < 100 ? 1 : random.uniform())) + random.below(1 + tries / 8),
      );
      if (this.allows(own)) return own;
    }
    throw new TrefoilError(
      'invalid-argument',
      'the signature: no sizes were found at which every axis is whole and every range has a value',
    );
  }

  get inputs(): TensorInputs<Fields> {
    const { length, maxWork = MAX_TENSOR_WORK, density = 1 } = this.#options;
    const { sizes: names, inputs } = this.declaration;
    const [kinds, least] = [kindsOf(inputs[0].type), this.sizesAt((name) => (name === length ? 0 : 1))];
    const builders = Object.fromEntries(
      kinds.map((kind) => [kind, (sizes: Sizes, seed: number) => this.create(kind, sizes, seed)]),
    );
    const side = Math.max(2, this.sideFor(Math.min(maxWork, RANDOM_WORK)));
    const dimension = (name: string): Dimension<Fields> => ({
      of: (input) => this.sizesOf(input)[name],
      cut: (input, start, count) => this.#cut(input, name, start, count),
      least: least[name],
      usual: Math.min(names.length > 1 ? 32 : 1024, 2 ** Math.floor(Math.log2(side))),
    });
    const anySizes = fc.record(
      Object.fromEntries(names.map((name) => [name, boundarySizes(least[name], side)])),
    );
    return {
      signature: this.signature,
      dimensions: Object.fromEntries(names.map((name) => [name, dimension(name)])),
      generator: fc
        .tuple(fc.noBias(fc.constantFrom(...kinds)), anySizes, seeds())
        .map(([kind, sizes, seed]) => this.create(kind, this.near(sizes), seed)),
      probes: (seed, isThorough) => {
        const random = createRandom(seed);
        const all = sizesToProbe(
          least,
          { maxWork, widest: this.sideFor(maxWork) },
          random,
          isThorough,
        ).filter((own) => this.allows(own) && this.work(own) <= maxWork);
        // Every kind is also seen at sizes of one tile and of several.
        const tiles = [3, 20, 300, 2500].map((size) =>
          this.near(this.sizesAt((_, i) => (i === Math.min(1, names.length - 1) ? size : 3 + i))),
        );
        return [
          ...probesOf(builders, all, random, isThorough).filter(
            ({ name, sizes }) => isThorough || name === kinds[0] || this.work(sizes) <= LARGE_SHARE * maxWork,
          ),
          ...probesOf(
            builders,
            tiles.filter((own) => this.work(own) <= maxWork),
            random,
            true,
          ),
        ].filter(() => random.uniform() < density);
      },
      typical: (sizes, seed) => this.create(kinds[0], sizes, seed),
      work: (sizes) => this.work(sizes),
      refuse: (input) => this.refuse(input),
    };
  }
}
