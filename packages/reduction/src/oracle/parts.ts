// The contracts of `reduceAxis` and `reduceSegments`: each result must meet the contract of the whole-array function.
import {
  ANY_ARRAYS,
  ANY_TYPES,
  type AnyArray,
  type AnyType,
  anyTypeOf,
  isBigIntArray,
  MAX_COUNT,
  show,
} from '@trefoil/core';
import { checkChoice, checkInteger } from '@trefoil/core/internal';
import {
  type Contract,
  createRandom,
  defineContract,
  type Failure,
  judgeNumber,
  seeds,
} from '@trefoil/oracle';
import fc from 'fast-check';
import { PART_OPERATIONS, type PartOperation } from '../types.js';
import { type ExpectationOptions, expectationOf } from './bounds.js';
import { arrays, namedCases } from './cases.js';
import type { SizeOptions } from './contracts.js';
import { generateValues } from './patterns.js';

export interface AxisInput {
  values: AnyArray;
  shape: number[];
  axis: number;
}

export interface SegmentsInput {
  values: AnyArray;
  offsets: Uint32Array;
}

type PartsContract<Input extends object> = Contract<Input, { results: AnyArray }>;

function partsOf(input: AxisInput | SegmentsInput): AnyArray[] {
  const { values } = input;
  if ('offsets' in input)
    return Array.from(input.offsets.subarray(1), (end, i) => values.subarray(input.offsets[i], end));
  const { shape, axis } = input;
  const rest = shape.filter((_, own) => own !== axis);
  const parts = Array.from(
    { length: rest.reduce((a, b) => a * b, 1) },
    () => new ANY_ARRAYS[anyTypeOf(values)](shape[axis]),
  );
  // It counts through the places in C order, as an odometer does.
  const place = shape.map(() => 0);
  for (const value of values) {
    parts[place.reduce((part, own, i) => (i === axis ? part : part * shape[i] + own), 0)][place[axis]] =
      value;
    for (let i = shape.length - 1; i >= 0 && ++place[i] === shape[i]; i--) place[i] = 0;
  }
  return parts;
}

export function judgeParts(
  op: PartOperation,
  input: AxisInput | SegmentsInput,
  options: ExpectationOptions,
  results: AnyArray,
): Failure[] {
  const parts = partsOf(input);
  if (results?.length !== parts.length)
    return [
      {
        message: `results is ${show(results)} of ${results?.length}, but must have ${parts.length} elements`,
        output: 'results',
      },
    ];
  for (const [index, part] of parts.entries()) {
    const [failure] = judgeNumber(`results[${index}]`, expectationOf(op, [part], options), results[index]);
    if (failure) return [{ ...failure, output: 'results', index }];
  }
  return [];
}

/** `layOut` makes an input of at most those values, in the way that the number picks. */
function partsContract<Input extends AxisInput | SegmentsInput>(
  name: string,
  op: PartOperation,
  type: AnyType,
  options: ExpectationOptions & SizeOptions,
  ways: number,
  layOut: (values: AnyArray, way: number) => Input,
): PartsContract<Input> {
  checkChoice('op', op, PART_OPERATIONS);
  checkChoice('type', type, ANY_TYPES);
  const maxCount = checkInteger('maxCount', options.maxCount ?? 70_000, 1, MAX_COUNT);
  const domain = { type, minCount: /min|max/.test(op) ? 1 : 0, maxCount, wild: true };
  // A sum that does not fit, or an index of nothing, is an error and not an output.
  const inputOf = (values: AnyArray, way: number): Input => {
    if (op === 'sum' && isBigIntArray(values))
      return layOut(
        values.map((own) => own / BigInt(values.length)),
        way,
      );
    const input = layOut(values, way);
    if (!options.skipNaN || !op.startsWith('arg') || !partsOf(input).some((part) => part.every(Number.isNaN)))
      return input;
    return layOut(
      (values as Float64Array).map((own) => own || 1),
      way,
    );
  };
  const longest = (way: number): Input => inputOf(generateValues(type, 'small integers', maxCount, way), way);
  return defineContract({
    name: `${op} of ${type} ${name}`,
    generator: fc.tuple(arrays(domain, 1), seeds()).map(([[values], way]) => inputOf(values, way >>> 0)),
    cases: [
      ...namedCases(domain).map(({ name: own, build }) => ({ name: own, input: () => inputOf(build(), 0) })),
      ...Array.from({ length: ways }, (_, way) => ({ name: `layout ${way}`, input: () => longest(way) })),
    ],
    judge: (input, { results }) => judgeParts(op, input, options, results),
  });
}

/** The lengths of the axes before and after the one that is reduced. A 0 takes what is left. */
const SHAPES = [
  [1, 0, 1],
  [0, 4, 1],
  [0, 67, 1],
  [3, 0, 1],
  [1, 0, 3],
  [1, 2, 0],
  [0, 5, 2],
  [2, 0, 37],
  [0, 1, 1],
];

export function reduceAxisContract(
  op: PartOperation,
  type: AnyType,
  options: ExpectationOptions & SizeOptions = {},
): PartsContract<AxisInput> {
  return partsContract('along an axis', op, type, options, SHAPES.length, (values, way) => {
    const wanted = SHAPES[way % SHAPES.length];
    const others = wanted.reduce((size, length) => size * (length || 1), 1);
    const shape =
      values.length < others
        ? [1, values.length, 1]
        : wanted.map((length) => length || Math.floor(values.length / others));
    return { values: values.subarray(0, shape[0] * shape[1] * shape[2]), shape, axis: 1 };
  });
}

/** Each draws a segment's length. */
const LENGTHS: ((below: (limit: number) => number, count: number) => number)[] = [
  (_, count) => count,
  (below) => below(4),
  (below) => below(100),
  (below, count) => (below(30) === 0 ? below(count) : below(3)),
  (below, count) => (below(300) === 0 ? below(count) : 0),
  () => 256,
];

export function reduceSegmentsContract(
  op: PartOperation,
  type: AnyType,
  options: ExpectationOptions & SizeOptions = {},
): PartsContract<SegmentsInput> {
  return partsContract('in segments', op, type, options, LENGTHS.length, (values, way) => {
    const [{ below }, count, least] = [createRandom(way), values.length, /min|max/.test(op) ? 1 : 0];
    // Every other layout leaves out some elements at both ends.
    const margin = (way % 2) * Math.floor(count / 9);
    const offsets = [margin];
    do {
      const length = Math.max(least, LENGTHS[way % LENGTHS.length](below, count + 1));
      offsets.push(Math.min(offsets[offsets.length - 1] + length, count - margin));
    } while (offsets[offsets.length - 1] < count - margin);
    return { values, offsets: Uint32Array.from(least > 0 ? offsets : [...offsets, count - margin]) };
  });
}
