import { ANY_TYPES, isFloatType } from '@trefoil/core';
import * as reduction from '@trefoil/reduction';
import { isThorough } from '../../../test-support/backends.js';

/** Every operation on every element type, with each option that changes what runs. */
export const variants = ANY_TYPES.flatMap((type) =>
  reduction.OPERATIONS.flatMap((operation) => {
    const optionSets = [{}];
    if (operation === 'variance') optionSets.push({ ddof: 3 });
    if (isFloatType(type)) optionSets.push({ skipNaN: true });
    if (isFloatType(type) && (operation === 'sum' || operation === 'mean')) {
      optionSets.push({ exact: true }, { exact: true, skipNaN: true });
    }
    return optionSets.map((options) => ({
      name: [operation, 'of', type, ...Object.keys(options)].join(' '),
      operation,
      type,
      options,
    }));
  }),
);

/** For WebGPU, where most variants are two more shaders to compile. A thorough run takes them all. */
export function variantsNamed(...patterns) {
  return variants.filter(({ name }) => isThorough || patterns.some((pattern) => pattern.test(name)));
}

export function call(operation, { values, others }, options) {
  const reduce = Reflect.get(reduction, operation);
  return others ? reduce(values, others, options) : reduce(values, options);
}

export function portOf(operation, options) {
  return async (input) => ({ value: await call(operation, input, options) });
}
