// The one-call functions on WebGPU. Each array goes to the device whole.

import type { Options } from '@trefoil/core';
import { bytesOf, checkStillThere, createLike } from '@trefoil/core/internal';
import { type Recipe, runRecipe, targetFor } from '@trefoil/runtime-webgpu/internal';
import { type Column, INDICES, identityOf, narrowed, wordsOf } from '../columns.js';
import type { AsyncRunner } from '../jobs.js';
import type { AnyArray } from '../types.js';
import * as recipes from './recipes.js';
import { checkIndices, decodeQuantiles } from './results.js';
import { topKRecipe } from './top-k.js';

/** The start of an output, in a new array of the column's class. */
interface Read {
  (name: string, like: typeof INDICES, length: number): Promise<Uint32Array<ArrayBuffer>>;
  (name: string, like: Column, length: number): Promise<AnyArray>;
}

export async function loadWebgpu(options: Options): Promise<AsyncRunner> {
  const target = await targetFor(options);
  const { device } = target;

  const run = <Result>(
    recipe: Recipe | Promise<Recipe>,
    inputs: Record<string, Column>,
    collect: (read: Read) => Promise<Result>,
  ): Promise<Result> =>
    runRecipe(target, recipe, async (session, { steps, buffers, submit }) => {
      for (const [name, { type, count, array }] of Object.entries(inputs)) {
        checkStillThere(array, count);
        await session.upload(buffers[name], wordsOf(array), {
          type: 'u32',
          count: (count * bytesOf(type)) / 4,
        });
      }
      // One at a time only if there is a signal, which can then stop the work between them.
      for (const batch of options.signal ? steps.map((step) => [step]) : [steps]) {
        submit(batch);
        await session.pace();
      }
      const read = async (name: string, like: Column, length: number): Promise<AnyArray> => {
        const array = createLike(like.array, length);
        const words = array.BYTES_PER_ELEMENT < 4 ? new Uint32Array(length) : array;
        await session.readInto(words, buffers[name]);
        if (words !== array) wordsOf(array).set(words as Uint32Array);
        return array;
      };
      return collect(read as Read);
    });

  return {
    scan: ({ values, ...task }) =>
      run(recipes.scanRecipe(device, { ...values, ...task }), { values }, async (read) => {
        const result = await read('result', values, values.count);
        // The device knows only the 32-bit type of a narrower class.
        if (!task.inclusive && result.length > 0 && result.BYTES_PER_ELEMENT < 4)
          result[0] = identityOf(values, task.op);
        return result;
      }),
    sort: ({ keys, descending }) =>
      run(recipes.sortRecipe(device, { ...keys, descending }), { keys }, (read) =>
        read('sortedKeys', keys, keys.count),
      ),
    argsort: ({ keys, descending }) =>
      run(recipes.argsortRecipe(device, { ...keys, descending }), { keys }, (read) =>
        read('indices', INDICES, keys.count),
      ),
    sortByKey: ({ keys, values, descending }) =>
      run(
        recipes.sortByKeyRecipe(device, { ...keys, descending, valueType: values.type }),
        { keys, values },
        async (read) => ({
          keys: await read('sortedKeys', keys, keys.count),
          values: await read('sortedValues', values, keys.count),
        }),
      ),
    topK: ({ values, k }) =>
      run(topKRecipe(device, { ...values, k }), { values }, async (read) => ({
        values: await read('top', values, k),
        indices: await read('indices', INDICES, k),
      })),
    quantiles: ({ values, fractions }) =>
      run(recipes.quantilesRecipe(device, { ...values, fractions }), { values }, async (read) =>
        decodeQuantiles(values.type, fractions, await read('result', INDICES, 4 * (fractions.length + 1))),
      ),
    gather({ values, indices }) {
      const task = { type: values.type, count: indices.count, valueCount: values.count };
      return run(recipes.gatherRecipe(device, task), { values, indices: narrowed(indices) }, async (read) => {
        checkIndices(await read('badIndex', INDICES, 1), values.count, indices.array);
        return read('result', values, indices.count);
      });
    },
    runLengths: ({ keys }) =>
      run(recipes.runLengthsRecipe(device, keys), { keys }, async (read) => {
        const [runs] = await read('runCount', INDICES, 1);
        return { keys: await read('runKeys', keys, runs), offsets: await read('offsets', INDICES, runs + 1) };
      }),
  };
}
