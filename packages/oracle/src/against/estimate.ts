// How far a port may be from the reference, by how far the reference moves when its inputs do. docs/accuracy.md has the reasons.
import type { NumericArray } from '@trefoil/core';
import type { Expected, ExpectedArray } from '../expected.js';
import { FLOAT_FORMATS, type FloatType, isFloat, isNarrow } from '../float-formats.js';
import { createRandom } from '../generators.js';
import { Unjudged } from '../judging.js';
import type { Tensors } from '../tensors/tensors.js';
import { boundsOf } from '../tensors/values.js';
import type { Calibration } from './calibrate.js';
import type { Arrays, Reference } from './reference.js';
import type { Tolerance } from './tolerance.js';

const TRIALS = 4;
/** A random sum's partial sums stay within so many of its standard deviations. */
const SPREAD = 3;
/** In roundoffs: what a few operations and a library function lose, besides half of one for each term. */
const OPERATIONS = 32;
/** In roundoffs of f16 or bf16: a few values on the way may be rounded to it. */
const NARROW_OPERATIONS = 4;
/** An f64 reference is nudged by this share of each input: about what a port's operations lose. */
const F64_STEP = 2 ** -20;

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

function estimated(
  truth: NumericArray,
  trials: NumericArray[],
  step: number,
  share: number,
  floor: number,
): ExpectedArray {
  const scale = new Float64Array(truth.length);
  for (let i = 0; i < scale.length; i++) {
    let squares = 0;
    for (const own of trials) squares += (own[i] - truth[i]) ** 2 || 0;
    scale[i] = Math.abs(truth[i]) + (SPREAD * Math.sqrt(squares / trials.length)) / step;
  }
  return { truth, scale, allowed: scale.map((own) => share * own + floor) };
}

export async function expectOf(
  reference: Reference,
  tensors: Tensors,
  calibration: Calibration,
  tolerance: Tolerance | undefined,
  given: object,
): Promise<Expected> {
  const { inputs, outputs } = tensors.declaration;
  const reason = tensors.refuse(given);
  if (reason) throw new Unjudged(reason);
  const input = reference.prepare(given);
  const roundoffs = inputs.map(({ type }) => (isFloat(type) ? FLOAT_FORMATS[type].roundoff : 0));
  const step = reference.isPort ? Math.sqrt(Math.max(...roundoffs, 2 ** -40)) / 2 : F64_STEP;
  const trialCount = tolerance || !outputs.some(({ type }) => isFloat(type)) ? 0 : TRIALS;
  const [truths, ...trials] = await reference.call([
    input,
    ...Array.from({ length: trialCount }, (_, i) => nudged(reference, tensors, input, step, i + 1)),
  ]);

  const expectedOf = (name: string, type: FloatType): ExpectedArray => {
    const { roundoff } = FLOAT_FORMATS[isNarrow(type) ? 'f32' : type];
    const narrow = isNarrow(type) ? NARROW_OPERATIONS * FLOAT_FORMATS[type].roundoff : 0;
    // A reference that rounds as the port does may err as much, the other way.
    const sides = reference.isPort ? 2 : 1;
    const share =
      sides * (narrow + roundoff * (OPERATIONS + calibration.termsAt(name, tensors.sizesOf(input)) / 2));
    const floor = sides * roundoff * OPERATIONS * calibration.usual[name] + FLOAT_FORMATS[type].leastNormal;
    return estimated(
      truths[name],
      trials.map((own) => own[name]),
      step,
      share,
      floor,
    );
  };
  const entries = outputs.map(({ name, type }): [string, ExpectedArray] => {
    const truth = truths[name];
    if (isFloat(type) && !truth.every((value) => Math.abs(value) < FLOAT_FORMATS[type].most / 2))
      throw new Unjudged(
        `the reference gives NaN on them, or more than ${type} holds; a declared range may keep them out`,
      );
    if (!tolerance) return [name, isFloat(type) ? expectedOf(name, type) : { truth }];
    const { atol = 0, rtol = 0 } = tolerance;
    return [name, { truth, allowed: Float64Array.from(truth, (value) => atol + rtol * Math.abs(value)) }];
  });
  return Object.fromEntries(entries);
}
