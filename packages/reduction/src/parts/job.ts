// `reduceAxis` and `reduceSegments`, with their arguments checked. A part is the elements that give one result.
import {
  ANY_ARRAYS,
  type AnyArray,
  type AnyType,
  anyTypeOf,
  isBigIntType,
  isFloatType,
  MAX_COUNT,
  TrefoilError,
} from '@trefoil/core';
import {
  checkChoice,
  checkInteger,
  checkOptionNames,
  createLike,
  type ForeignNames,
  invalidArgument,
  refusal,
  sumTypeOf,
  synonyms,
} from '@trefoil/core/internal';
import { createTask, isExtremum, type Task } from '../job.js';
import { type AxisOptions, PART_OPERATIONS, type PartOperation, type PartOptions } from '../types.js';

/** What an index is where a part holds no number. */
export const NO_INDEX = 0xffffffff;

export interface PartsTask extends Task {
  operation: PartOperation;
  partCount: number;
}

/** The values have the shape [partCount / inner, length, inner], and the middle axis is reduced. */
export interface AxisTask extends PartsTask {
  length: number;
  inner: number;
}

export type AxisJob = AxisTask & { values: AnyArray };
export type SegmentsJob = PartsTask & { values: AnyArray; offsets: Uint32Array };
export type PartsJob = AxisJob | SegmentsJob;

const FOREIGN: ForeignNames = {
  ...synonyms('operation operator', 'op'),
  keepdims: 'left out: the result is a flat array',
  order: (order) => order === 'F' && 'left out: reverse the shape of an array in Fortran order',
  dtype: 'left out: convert the input to that type first',
};

export function partsTask(
  type: AnyType,
  count: number,
  options: PartOptions,
  axis?: unknown,
): Omit<PartsTask, 'partCount'> {
  checkOptionNames(options, ['op'], FOREIGN);
  const operation = checkChoice('op', options.op, PART_OPERATIONS);
  const task = createTask(operation, type, 1, { ...options, axis } as PartOptions);
  if (task.exact)
    throw invalidArgument('exact', true, 'left out: only sum and mean of a whole array have an exact form');
  // A sum then fits 96 bits.
  if (isBigIntType(type)) checkInteger('the length of values', count, 0, 2 ** 31 - 1);
  return { ...task, operation, count };
}

export function axisTask(type: AnyType, options: AxisOptions): AxisTask {
  checkOptionNames(options, ['shape', 'axis'], synonyms('axes dim', 'axis'));
  if (!Array.isArray(options.shape) || options.shape.length === 0)
    throw invalidArgument('shape', options.shape, 'an array of lengths, such as [rows, columns]');
  const shape = Array.from(options.shape, (length, i) => checkInteger(`shape[${i}]`, length, 0, MAX_COUNT));
  const axis =
    (checkInteger('axis', options.axis, -shape.length, shape.length - 1) + shape.length) % shape.length;
  const sizeOf = (lengths: number[]): number => lengths.reduce((size, length) => size * length, 1);
  const [outer, length, inner] = [shape.slice(0, axis), [shape[axis]], shape.slice(axis + 1)].map(sizeOf);
  checkInteger("the shape's size", outer * inner * Math.max(length, 1), 0, MAX_COUNT);
  const task = partsTask(type, outer * length * inner, options);
  if (length === 0 && isExtremum(task.operation))
    throw new TrefoilError(
      'empty-input',
      `axis ${axis} is empty, but ${task.operation} needs at least one element`,
    );
  return { ...task, partCount: outer * inner, length, inner };
}

export function axisJob(values: AnyArray, options: AxisOptions): AxisJob {
  const task = axisTask(anyTypeOf(values), options);
  if (task.count === values.length) return { ...task, values };
  throw refusal(
    `values has ${values.length} elements, but the shape [${options.shape.join(', ')}] has ${task.count}`,
  );
}

/** Gives a copy, which the caller cannot change meanwhile. */
function checkOffsets(given: AnyArray, { count, operation }: Task): Uint32Array {
  if (Array.isArray(given) || isFloatType(anyTypeOf(given, 'offsets')))
    throw invalidArgument('offsets', given, 'a typed array of integers; convert it with Uint32Array.from');
  if (given.length === 0)
    throw refusal('offsets is empty, but must have one more element than there are segments');
  const [offsets, needsElements] = [new Uint32Array(given.length), isExtremum(operation)];
  for (let i = 0, least = 0; i < given.length; i++) {
    const offset = Number(given[i]);
    if (offset > count)
      throw invalidArgument(`offsets[${i}]`, given[i], `at most the length of values, ${count}`);
    if (offset < least)
      throw invalidArgument(`offsets[${i}]`, given[i], `at least ${i > 0 ? `the one before, ${least}` : 0}`);
    if (needsElements && i > 0 && offset === least)
      throw new TrefoilError(
        'empty-input',
        `segment ${i - 1} is empty, but ${operation} needs at least one element`,
      );
    offsets[i] = least = offset;
  }
  return offsets;
}

export function segmentsJob(values: AnyArray, given: AnyArray, options: PartOptions): SegmentsJob {
  const task = partsTask(anyTypeOf(values), values.length, options, (options as AxisOptions)?.axis);
  const offsets = checkOffsets(given, task);
  return { ...task, values, offsets, partCount: offsets.length - 1 };
}

export function createResults({ operation, type, values, partCount }: PartsJob): AnyArray {
  if (operation === 'min' || operation === 'max') return createLike(values, partCount);
  return new ANY_ARRAYS[operation === 'sum' ? sumTypeOf(type) : isExtremum(operation) ? 'u32' : 'f64'](
    partCount,
  );
}

export function elementsOfPart(job: PartsJob, part: number): AnyArray {
  if ('offsets' in job) return job.values.subarray(job.offsets[part], job.offsets[part + 1]);
  const { values, length, inner } = job;
  const first = Math.floor(part / inner) * length * inner + (part % inner);
  if (inner === 1) return values.subarray(first, first + length);
  const elements = createLike(values, length);
  for (let i = 0; i < length; i++) elements[i] = values[first + i * inner];
  return elements;
}

export function onlyNaN(operation: PartOperation, part: number): TrefoilError {
  return new TrefoilError(
    'empty-input',
    `the elements of result ${part} are all NaN, but ${operation} with skipNaN needs a number`,
  );
}

/** For the fast backends, whose kernels cannot throw. */
export function checkResults({ operation, skipNaN }: PartsJob, results: AnyArray): AnyArray {
  const part = skipNaN && operation.startsWith('arg') ? (results as Uint32Array).indexOf(NO_INDEX) : -1;
  if (part >= 0) throw onlyNaN(operation, part);
  return results;
}
