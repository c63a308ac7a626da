import { generateArray } from '@trefoil/primitives/oracle';
import * as reference from '@trefoil/primitives/reference';
import * as plans from '@trefoil/primitives/webgpu';
import { getDevice, Session } from '@trefoil/runtime-webgpu';
import { describe, expect, test } from 'vitest';
import { hasWebgpu } from '../../../test-support/backends.js';

const PLANNED = 700;
const keys = generateArray('i32', 'moderate', PLANNED, 1).map((key) => key >> 5);
const indices = new Uint32Array(PLANNED).map((_, i) => (7 * i) % PLANNED);
const words = (array) => [...new Int32Array(array.buffer, array.byteOffset, array.byteLength / 4)];

/** Each gives what the outputs must start with, when a buffer holds the count. */
const CASES = [
  ['createScanPlan', {}, (own) => ({ result: reference.scan(own) })],
  ['createArgsortPlan', {}, (own) => ({ indices: reference.argsort(own) })],
  [
    'createTopKPlan',
    { k: 10 },
    (own) => ({ indices: reference.topK(own, Math.min(10, own.length)).indices }),
  ],
  [
    'createGatherPlan',
    { valueCount: PLANNED },
    (own) => ({ result: reference.gather(keys, indices.subarray(0, own.length)) }),
  ],
  [
    'createRunLengthsPlan',
    {},
    (own) => {
      const { keys: runKeys, offsets } = reference.runLengths(own);
      return { runKeys, offsets, runCount: Uint32Array.of(runKeys.length) };
    },
  ],
];

async function run(plan, count, inputs = { keys, values: keys, indices }) {
  return Session.run(await getDevice(), async (session) => {
    const sizes = Object.entries({ ...plan.bytes, count: 4 });
    const buffers = Object.fromEntries(sizes.map(([name, size]) => [name, session.buffer(name, size)]));
    for (const [name, array] of Object.entries({ ...inputs, count: Uint32Array.of(count) }))
      if (plan.bytes[name] === array.byteLength || name === 'count')
        await session.upload(buffers[name], array);
    session.submit('plan', (encoder) => plan.encode(encoder, buffers));
    return session.readAll(Object.fromEntries(sizes.map(([name, size]) => [name, [buffers[name], size]])));
  });
}

describe.skipIf(!hasWebgpu)('with its count in a buffer', () => {
  const create = async (name, options) =>
    ({ ...plans })[name](await getDevice(), { type: 'i32', count: PLANNED, ...options });

  test.each(CASES)('%s takes only that many elements', async (name, options, wantedOf) => {
    const plan = await create(name, options);
    for (const count of [PLANNED + 1, 333, 4, 0]) {
      const got = await run(plan, count);
      for (const [output, wanted] of Object.entries(wantedOf(keys.subarray(0, count))))
        expect(words(got[output]).slice(0, wanted.length), `${output} of ${count}`).toEqual(words(wanted));
    }
    plan.destroy();
  });

  test.each([[[0.3]], [[0, 0.1, 0.2, 0.3, 0.7, 1]]])(
    'the quantiles %j are of those elements',
    async (fractions) => {
      const plan = await create('createQuantilesPlan', { fractions });
      for (const count of [PLANNED, 331, 1])
        expect(plan.decode((await run(plan, count)).result)).toEqual(
          reference.quantiles(keys.subarray(0, count), fractions),
        );
      const { result } = await run(plan, 0);
      expect(() => plan.decode(result)).toThrow(/empty/);
      plan.destroy();
    },
  );

  test('a number in its place is refused, unless it is the plan’s own', async () => {
    const plan = await create('createScanPlan');
    expect(() => plan.encode(undefined, { count: 3 })).toThrow(/count is 3, but must be a buffer/);
    expect(() => plan.encode(undefined, { count: PLANNED })).toThrow(/values is undefined/);
    plan.destroy();
  });

  test('a gather minds only the bad indices among them', async () => {
    const plan = await create('createGatherPlan', { valueCount: PLANNED });
    const inputs = { values: keys, indices: indices.with(500, PLANNED) };
    const [all, some] = [await run(plan, PLANNED, inputs), await run(plan, 500, inputs)];
    expect(() => plan.checkIndices(all.badIndex)).toThrow(/indices\[500\] is out of range/);
    expect(() => plan.checkIndices(some.badIndex)).not.toThrow();
    plan.destroy();
  });
});
