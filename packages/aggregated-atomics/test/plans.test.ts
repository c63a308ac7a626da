import * as oracle from '@trefoil/aggregated-atomics/oracle';
import * as plans from '@trefoil/aggregated-atomics/webgpu';
import { ELEMENT_ARRAYS } from '@trefoil/core';
import { BufferUsage, getDevice, requestDevice, Session } from '@trefoil/runtime-webgpu';
import { beforeAll, describe, expect, test } from 'vitest';
import { hasWebgpu, isThorough } from '../../../test-support/backends.js';
import { lowerLimits } from '../../../test-support/devices.js';

const POISON = 0x7fc0dead;
const OFFSET = 256;

/** Runs a plan twice, amid poison: stale state, a stray read and a stray write all show. */
function runPlan(device, plan, inputs, count?: number) {
  return Session.run(device, async (session) => {
    const buffers = {};
    for (const [name, size] of Object.entries(plan.bytes)) {
      const words = new Uint32Array((2 * OFFSET + size) / 4).fill(POISON);
      if (inputs[name]) words.set(new Uint32Array(inputs[name].buffer), OFFSET / 4);
      buffers[name] = { buffer: session.buffer(name, words.byteLength), offset: OFFSET };
      await session.upload(buffers[name].buffer, words);
    }
    const limit = count === undefined ? undefined : session.buffer('count', 4);
    if (limit) await session.upload(limit, Uint32Array.of(count));
    session.submit('plan', (encoder) => {
      plan.encode(encoder, buffers);
      plan.encode(encoder, { ...buffers, count: limit });
    });
    const outputs = {};
    for (const [name, size] of Object.entries(plan.bytes)) {
      const words = new Uint32Array(await session.read(buffers[name].buffer, 2 * OFFSET + size));
      expect([words[OFFSET / 4 - 1], words.at(-OFFSET / 4)], name).toEqual([POISON, POISON]);
      outputs[name] = words.slice(OFFSET / 4, -OFFSET / 4);
    }
    plan.destroy();
    return outputs;
  });
}

const as = (type, words) => new ELEMENT_ARRAYS[type](words.buffer);

describe.skipIf(!hasWebgpu)('plans on buffers larger than a binding', () => {
  const count = 2500;
  let device: GPUDevice;
  beforeAll(async () => {
    const limits = { maxStorageBufferBindingSize: 2 ** 12, maxComputeWorkgroupsPerDimension: 3 };
    device = lowerLimits(await requestDevice(), limits);
  });

  test.each([
    ['i32', { stable: false }, { gt: -2 }],
    ['i32', {}, { gt: 2 }],
    ['f64', { masked: true }, { ne: 0 }],
  ])('filter %s with %j', async (type, options, conditions) => {
    const values = oracle.generateValues(type, 'small', count, 1);
    const mask = options.masked ? oracle.generateKeys('uniform', count, 5, 2) : undefined;
    const plan = await plans.createFilterPlan(device, { type, count, conditions, ...options });
    const { kept, keptCount } = await runPlan(device, plan, { values, mask });
    expect(
      oracle.judgeFilter(values, { ...conditions, mask }, options, as(type, kept).subarray(0, keptCount[0])),
    ).toEqual([]);
    expect(kept.at(-1)).toBe(POISON);
  });

  test.each([20, 300])('bucketize into %i buckets, with a dispatch for each', async (bucketCount) => {
    const keys = oracle.generateKeys('skewed', count, bucketCount, 1);
    const plan = await plans.createBucketizePlan(device, { count, bucketCount, elementsPerWorkgroup: 300 });
    const { badKey, dispatches, ...buckets } = await runPlan(device, plan, { keys });
    plan.checkKeys(badKey);
    expect(oracle.judgeBuckets(keys, bucketCount, {}, buckets)).toEqual([]);
    for (let bucket = 0; bucket < bucketCount; bucket++) {
      const size = buckets.offsets[bucket + 1] - buckets.offsets[bucket];
      // The one large bucket needs eight workgroups, in rows of at most three.
      expect([...dispatches.subarray(3 * bucket, 3 * bucket + 3)]).toEqual(
        size > 300 ? [3, 3, 1] : [Math.sign(size), 1, 1],
      );
    }
  });

  test.each([0, 700, 2048, 2100, 9999])(
    'take only the first %i elements, if a buffer says so',
    async (given) => {
      const all = {
        keys: oracle.generateKeys('skewed', count, 300, 1),
        values: oracle.generateValues('i32', 'small', count, 1),
      };
      const [keys, values] = [all.keys.slice(0, given), all.values.slice(0, given)];
      // The steps' parameters must fit one binding too.
      const device = lowerLimits(await requestDevice(), { maxStorageBufferBindingSize: 2 ** 13 });
      const [conditions, bins] = [{ gt: 0 }, { bins: 3, range: [2, 5] }];
      const options = { type: 'i32', count, bucketCount: 300, conditions };
      const run = async (create, more = {}) =>
        runPlan(device, await create(device, { ...options, ...more }), all, given);

      const { kept, keptCount } = await run(plans.createFilterPlan);
      expect(as('i32', kept).subarray(0, keptCount[0])).toEqual(values.filter((value) => value > 0));
      const { offsets, indices } = await run(plans.createBucketizePlan);
      expect(
        oracle.judgeBuckets(keys, 300, {}, { offsets, indices: indices.subarray(0, keys.length) }),
      ).toEqual([]);
      expect((await run(plans.createBucketCountsPlan)).counts).toEqual(
        offsets.subarray(1).map((end, i) => end - offsets[i]),
      );
      const { extrema } = await run(plans.createBucketMinPlan);
      expect(oracle.judgeExtrema('minima', keys, values, 300, as('i32', extrema))).toEqual([]);
      const { counts } = await run(plans.createHistogramPlan, bins);
      expect(
        oracle.judgeHistogram(values, bins, { counts: counts.subarray(0, 3), outside: counts[3] }),
      ).toEqual([]);
    },
  );

  test('filter by other conditions at each encode of one submission, the second after the first', async () => {
    const all = oracle.generateValues('f32', 'small', count, 1);
    const plan = await plans.createFilterPlan(device, { type: 'f32', count, conditions: { lt: -1e9 } });
    const got = await Session.run(device, async (session) => {
      const [values, between, kept, keptCount, none] = [0, 1, 2, 3, 4].map(() =>
        session.buffer('test', 4 * count),
      );
      await session.upload(values, all);
      session.submit('chain', (encoder) => {
        plan.encode(encoder, { values, kept: between, keptCount, conditions: { ge: 0 } });
        plan.encode(encoder, { values: between, kept, keptCount, count: keptCount, conditions: { ne: 1 } });
        plan.encode(encoder, { values, kept: between, keptCount: none });
      });
      const [[length], [zero]] = [
        new Uint32Array(await session.read(keptCount, 4)),
        new Uint32Array(await session.read(none, 4)),
      ];
      return [new Float32Array(await session.read(kept, 4 * length)), zero];
    });
    expect(got).toEqual([all.filter((value) => value >= 0 && value !== 1), 0]);
  });

  test('find f64 minima and a histogram', async () => {
    const keys = oracle.generateKeys('sparse', count, 7, 1);
    const values = oracle.generateValues('f64', 'close', count, 1);
    const minimum = await plans.createBucketMinPlan(device, { type: 'f64', count, bucketCount: 7 });
    const { extrema } = await runPlan(device, minimum, { keys, values });
    expect(oracle.judgeExtrema('minima', keys, values, 7, as('f64', extrema))).toEqual([]);

    const bins = { bins: 3, range: [2, 5] };
    const { counts } = await runPlan(
      device,
      await plans.createHistogramPlan(device, { type: 'u32', count, ...bins }),
      { values: keys },
    );
    expect(oracle.judgeHistogram(keys, bins, { counts: counts.subarray(0, 3), outside: counts[3] })).toEqual(
      [],
    );
  });

  test.each(['createBucketCountsPlan', 'createBucketizePlan'])(
    '%s reports the first bad key',
    async (name) => {
      const keys = new Int32Array(count).fill(-1, 2100);
      const plan = await Reflect.get(plans, name)(device, { count, bucketCount: 20 });
      const { badKey } = await runPlan(device, plan, { keys });
      expect(() => plan.checkKeys(badKey)).toThrow(/keys\[2100\] is out of range.*0 to 19/);
    },
  );

  test('write their results for empty input too', async () => {
    const sizes = { type: 'f32', count: 0, bucketCount: 2, conditions: {} };
    const run = async (create) => runPlan(device, await create(device, sizes), {});
    expect([...(await run(plans.createFilterPlan)).keptCount]).toEqual([0]);
    expect([...(await run(plans.createBucketizePlan)).offsets]).toEqual([0, 0, 0]);
    expect([...as('f32', (await run(plans.createBucketMaxPlan)).extrema)]).toEqual([-Infinity, -Infinity]);
  });

  test('refuse what WebGPU would only report on the side, or not at all', async () => {
    const options = { type: 'i32', count, conditions: {} };
    const plan = await plans.createFilterPlan(device, options);
    const [values, kept, keptCount] = [0, 1, 2].map(() =>
      device.createBuffer({ size: 4 * count, usage: BufferUsage.STORAGE }),
    );
    const encode = (buffers) => () =>
      plan.encode(device.createCommandEncoder(), { values, kept, keptCount, ...buffers });
    expect(encode({ kept: values })).toThrow(/kept shares a buffer with values/);
    expect(encode({ kept: { buffer: kept, offset: 256 } })).toThrow(/kept holds 9744 bytes/);
    expect(encode({ mask: values })).toThrow(/mask is given.*without masked/);
    expect(encode({ conditions: { above: 1 } })).toThrow(/above/);

    expect(encode({ count })).not.toThrow();
    plan.destroy();
    expect(encode({})).toThrow(/destroyed/);
    await expect(plans.createFilterPlan(device, { ...options, elementsPerWorkgroup: 1 })).rejects.toThrow(
      /from 278/,
    );
    await expect(plans.createHistogramPlan(device, options)).rejects.toThrow(/range is undefined/);
  });
});

// Enough workgroups to fill a card many times over, on data that makes them finish out of step.
describe.skipIf(!hasWebgpu || !isThorough)('plans on 2^23 elements', () => {
  const count = 2 ** 23 + 5;
  test.each([true, false])('filter, stable: %s', async (stable) => {
    const [device, conditions] = [await getDevice(), { gt: 0 }];
    for (const pattern of ['bits', 'runs']) {
      const values = oracle.generateValues('i32', pattern, count, 3);
      const plan = await plans.createFilterPlan(device, { type: 'i32', count, conditions, stable });
      const { kept, keptCount } = await runPlan(device, plan, { values });
      expect(
        oracle.judgeFilter(values, conditions, { stable }, as('i32', kept).subarray(0, keptCount[0])),
      ).toEqual([]);
    }
  });

  test.each([256, 2 ** 20])('bucketize and count skewed keys in %i buckets', async (bucketCount) => {
    const [device, keys] = [await getDevice(), oracle.generateKeys('skewed', count, bucketCount, 3)];
    const run = async (create) => runPlan(device, await create(device, { count, bucketCount }), { keys });
    expect(oracle.judgeBuckets(keys, bucketCount, {}, await run(plans.createBucketizePlan))).toEqual([]);
    expect(oracle.judgeCounts(keys, bucketCount, (await run(plans.createBucketCountsPlan)).counts)).toEqual(
      [],
    );
  });
});
