// How far a port may be from the reference, by how far the reference moves when its inputs do. docs/accuracy.md has the reasons.

import { FLOAT_FORMATS, type FloatType, isFloat, isNarrow } from '../arithmetic/float-formats.js';
import { Unjudged } from '../contract/judging.js';
import type { Expected, ExpectedArray } from '../contract/types.js';
import { createRandom } from '../inputs/generators.js';
import type { Tensors } from '../tensors/tensors.js';
import { boundsOf } from '../tensors/values.js';
import type { Calibration } from './calibrate.js';
import type { Arrays, Reference } from './reference.js';
import type { Tolerance } from './tolerance.js';

/** For the first estimate, and for each that refines it. */
const TRIALS = { first: 3, later: 8 };
/** A random sum's partial sums stay within so many of its standard deviations. */
const SPREAD = 3;
/** In roundoffs: what a few operations and a library function lose, besides half of one for each term. */
const OPERATIONS = 32;
/** In roundoffs of f16 or bf16: a few values on the way may be rounded to it. */
const NARROW_OPERATIONS = 4;
/** An f64 reference is nudged by this share of each input: about what a port's operations lose. */
const F64_STEP = 2 ** -20;
const STEP_FACTOR = 4;
const LARGEST_STEP = 1 / 4;

function nudged(reference: Reference, tensors: Tensors, input: Arrays, step: number, seed: number): Arrays {
  const [random, sizes, result] = [createRandom(seed), tensors.sizesOf(input), { ...input }];
  for (const tensor of tensors.declaration.inputs) {
    if (!isFloat(tensor.type)) continue;
    const [least, most] = boundsOf(tensors.wanted(tensor, sizes));
    const { round } = FLOAT_FORMATS[reference.isPort ? tensor.type : 'f64'];
    // Uniform, with a standard deviation of `step`.
    const factor = (): number => 1 + step * Math.sqrt(3) * (random.word() / 2 ** 31 - 1);
    result[tensor.name] = input[tensor.name].map((value) =>
      round(Math.max(least, Math.min(value * factor(), most))),
    );
  }
  return result;
}

export interface Setting {
  reference: Reference;
  tensors: Tensors;
  calibration: Calibration;
  tolerance: Tolerance | undefined;
}

/** What is right for one input. */
export class Estimate {
  readonly #setting: Setting;
  readonly #input: Arrays;
  #truths: Arrays = {};
  /** For each float output, how far each element moves for a relative change of the inputs: the most at any step so far. */
  readonly #slopes = new Map<string, Float64Array>();
  #step: number;
  readonly #firstStep: number;
  #seed = 0;

  private constructor(setting: Setting, input: object) {
    const { reference, tensors } = setting;
    const roundoffs = tensors.declaration.inputs.map(({ type }) =>
      isFloat(type) ? FLOAT_FORMATS[type].roundoff : 0,
    );
    this.#setting = setting;
    this.#input = reference.prepare(input);
    this.#step = reference.isPort ? Math.sqrt(Math.max(...roundoffs, 2 ** -40)) / 2 : F64_STEP;
    this.#firstStep = this.#step;
  }

  static async of(setting: Setting, input: object): Promise<Estimate> {
    const { reference, tensors, tolerance } = setting;
    const reason = tensors.refuse(input);
    if (reason) throw new Unjudged(reason);
    const own = new Estimate(setting, input);
    [own.#truths] = await reference.call([own.#input]);
    for (const { name, type } of tensors.declaration.outputs) {
      if (!isFloat(type)) continue;
      if (!own.#truths[name].every((value) => Math.abs(value) < FLOAT_FORMATS[type].most / 2))
        throw new Unjudged(
          `the reference gives NaN on them, or more than ${type} holds; a declared range may keep them out`,
        );
      if (!tolerance) own.#slopes.set(name, new Float64Array(own.#truths[name].length));
    }
    await own.#measure(TRIALS.first);
    return own;
  }

  /**
   * Widens the bound by a closer look, and tells whether one was left. A few trials may all move an element little by chance.
   * And where a result is flat, as a norm of two numbers is, only a longer step shows how near it is to changing.
   */
  async refine(): Promise<boolean> {
    if (this.#slopes.size === 0 || this.#step > LARGEST_STEP) return false;
    await this.#measure(TRIALS.later);
    this.#step *= STEP_FACTOR;
    return true;
  }

  async #measure(count: number): Promise<void> {
    const { reference, tensors, calibration } = this.#setting;
    const inputs = Array.from({ length: this.#slopes.size > 0 ? count : 0 }, () =>
      nudged(reference, tensors, this.#input, this.#step, ++this.#seed),
    );
    const trials = await reference.call(inputs);
    for (const [name, slopes] of this.#slopes) {
      const [truth, moved] = [this.#truths[name], trials.map((own) => own[name])];
      // A longer step only shows how soon an element changes wholly. Beyond that, a variance would forgive the square of its mean.
      const most =
        this.#step > this.#firstStep ? calibration.usualAt(name, this.#input) : Number.POSITIVE_INFINITY;
      for (let i = 0; i < slopes.length; i++) {
        let squares = 0;
        for (const own of moved) squares += (own[i] - truth[i]) ** 2 || 0;
        slopes[i] = Math.max(
          slopes[i],
          Math.min(Math.sqrt(squares / count), Math.abs(truth[i]) + most) / this.#step,
        );
      }
    }
  }

  #estimated(name: string, type: FloatType, slopes: Float64Array): ExpectedArray {
    const [{ reference, tensors, calibration }, truth] = [this.#setting, this.#truths[name]];
    const { roundoff } = FLOAT_FORMATS[isNarrow(type) ? 'f32' : type];
    const narrow = isNarrow(type) ? NARROW_OPERATIONS * FLOAT_FORMATS[type].roundoff : 0;
    // A reference that rounds as the port does may err as much, the other way.
    const sides = reference.isPort ? 2 : 1;
    const share =
      sides *
      (narrow + roundoff * (OPERATIONS + calibration.termsAt(name, tensors.sizesOf(this.#input)) / 2));
    const floor =
      sides * roundoff * OPERATIONS * calibration.usualAt(name, this.#input) +
      FLOAT_FORMATS[type].leastNormal;
    const [scale, allowed] = [slopes.slice(), slopes.slice()];
    for (let i = 0; i < scale.length; i++) {
      scale[i] = Math.abs(truth[i]) + SPREAD * slopes[i];
      allowed[i] = share * scale[i] + floor;
    }
    return { truth, scale, allowed };
  }

  get expected(): Expected {
    const { tensors, tolerance } = this.#setting;
    const entries = tensors.declaration.outputs.map(({ name, type }): [string, ExpectedArray] => {
      const [truth, slopes] = [this.#truths[name], this.#slopes.get(name)];
      if (!tolerance) return [name, slopes ? this.#estimated(name, type as FloatType, slopes) : { truth }];
      const { atol = 0, rtol = 0 } = tolerance;
      return [
        name,
        { truth, allowed: new Float64Array(truth).map((value) => atol + rtol * Math.abs(value)) },
      ];
    });
    return Object.fromEntries(entries);
  }
}
