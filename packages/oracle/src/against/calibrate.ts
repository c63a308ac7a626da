// What a few small calls show of a reference: how many terms an output has, how large it usually is, and how long it takes.
import { TrefoilError } from '@trefoil/core';
import { isFloat } from '../arithmetic/float-formats.js';
import type { Sizes } from '../contract/dimensions.js';
import { createRandom } from '../inputs/generators.js';
import type { Supports } from '../inputs/supports.js';
import { MAX_TENSOR_WORK, type Tensors } from '../tensors/tensors.js';
import { boundsOf, kindsOf } from '../tensors/values.js';
import type { Arrays, Reference } from './reference.js';

export interface Calibration {
  /** About how many input elements one element of an output depends on. */
  termsAt(output: string, sizes: Sizes): number;
  /** An output's root mean square on ordinary inputs; or less on small ones, if it only scales with them. */
  usualAt(output: string, input: object): number;
  /** What the reference's speed leaves room for. */
  maxWork: number;
  density: number;
}

const SIDE = 6;
const GROWTH = 4;
const SAMPLES = 12;
/** A power of two, which changes no rounding. */
const SHRINK = 16;
/** A check makes about so many calls of the reference, whose work adds up to so many times `maxWork`. */
const [CALLS, WORK_MULTIPLE] = [2000, 30];
/** For each of the two. */
const BUDGET_MS = 5000;
const LEAST_DENSITY = 0.02;

export async function calibrate(
  reference: Reference,
  tensors: Tensors,
  supports: Supports<object>,
): Promise<Calibration> {
  const { inputs, outputs, sizes: names } = tensors.declaration;
  const random = createRandom(1);
  const fitted = (sizes: Sizes): Sizes => supports.fit(tensors.near(sizes));
  const ordinary = (sizes: Sizes): Arrays =>
    reference.prepare(tensors.create(kindsOf(inputs[0].type)[+isFloat(inputs[0].type)], sizes, 1));
  const timed = async (sizes: Sizes): Promise<number> => {
    const [batch, start] = [[ordinary(sizes)], performance.now()];
    await reference.call(batch);
    return performance.now() - start;
  };

  const base = fitted(tensors.sizesAt(() => SIDE));
  const [plain] = await reference.call([ordinary(base)]);
  for (const [name, array] of Object.entries(plain)) {
    if (array.every(Number.isFinite)) continue;
    const advice =
      'if it is meant only for some values, declare their range, as in "x: f32[n] in [0.01, 100]"';
    throw new TrefoilError(
      'invalid-argument',
      `the reference is at fault: its ${name} has ${array.find((own) => !Number.isFinite(own))} on ordinary values; ${advice}`,
    );
  }
  const callMs = Math.min(await timed(base), await timed(base));
  const density = Math.max(LEAST_DENSITY, Math.min(1, BUDGET_MS / (CALLS * callMs)));

  /** Changes one element at a time, and counts the elements of each output that follow. */
  async function termsOf(sizes: Sizes): Promise<number[]> {
    const [input, samples] = [ordinary(sizes), Math.max(3, Math.round(SAMPLES * density))];
    const [before] = await reference.call([input]);
    const terms = outputs.map(() => 0);
    for (const tensor of inputs) {
      const [array, [least, most]] = [input[tensor.name], boundsOf(tensors.wanted(tensor, sizes))];
      const changed = Array.from({ length: samples }, (_, i) => {
        const at = Math.floor(((i + random.uniform()) * array.length) / samples);
        const step = Math.min(1 + Math.abs(array[at]) / 4, (most - least) / 2);
        return {
          ...input,
          [tensor.name]: array.with(at, array[at] + (array[at] + step > most ? -step : step)),
        };
      });
      for (const after of await reference.call(changed)) {
        for (const [i, { name }] of outputs.entries()) {
          const count = after[name].filter((value, at) => value !== before[name][at]).length;
          terms[i] += (count * array.length) / samples / after[name].length;
        }
      }
    }
    return terms;
  }

  const baseTerms = await termsOf(base);
  /** For each output, the sizes that its terms grow with. */
  const summed = outputs.map((): string[] => []);
  for (const name of names) {
    const larger = fitted({ ...base, [name]: GROWTH * base[name] });
    for (const [i, terms] of (await termsOf(larger)).entries())
      if (terms > 0 && terms >= baseTerms[i] * Math.sqrt(larger[name] / base[name])) summed[i].push(name);
  }

  // Such a function has no constant inside for its result to cancel against.
  const floats = inputs.filter(({ type }) => isFloat(type));
  const scaled = ordinary(base);
  for (const { name, range } of floats)
    if (!range) scaled[name] = scaled[name].map((value) => value / SHRINK);
  const [small] = await reference.call([scaled]);
  const degreeOf = (name: string): number =>
    [1, 2, 3].find((degree) =>
      small[name].every((value, i) => value * SHRINK ** degree === plain[name][i]),
    ) ?? 0;

  let maxWork = names.length > 0 ? 2 ** 10 : 2 ** 24;
  while (maxWork < tensors.work(base)) maxWork *= 4;
  for (; maxWork < 2 ** 24; maxWork *= 4) {
    const sizes = fitted(tensors.sizesAt(() => tensors.sideFor(maxWork)));
    const isSlow = async (): Promise<boolean> =>
      4 * ((await timed(sizes)) - callMs) * WORK_MULTIPLE * density > BUDGET_MS;
    if ((await isSlow()) && (await isSlow())) break;
  }
  const rootMeanSquare = (array: ArrayLike<number>): number =>
    Math.sqrt(Array.from(array).reduce((sum, own) => sum + own * own, 0) / array.length);
  return {
    termsAt(output, sizes) {
      const i = outputs.findIndex(({ name }) => name === output);
      return summed[i].reduce((terms, name) => (terms * sizes[name]) / base[name], baseTerms[i]);
    },
    usualAt(output, input) {
      const largest = Math.max(
        0,
        ...floats.map(({ name }) =>
          ((input as Arrays)[name] as Float64Array).reduce(
            (most: number, own: number) => Math.max(most, Math.abs(own)),
            0,
          ),
        ),
      );
      return rootMeanSquare(plain[output]) * Math.min(1, largest) ** degreeOf(output);
    },
    maxWork: Math.ceil(maxWork * (MAX_TENSOR_WORK / 2 ** 24)),
    density,
  };
}
