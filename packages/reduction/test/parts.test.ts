import { ANY_TYPES, isFloatType } from '@trefoil/core';
import { PART_OPERATIONS, reduceAxis, reduceSegments } from '@trefoil/reduction';
import {
  generateValues,
  judgeParts,
  reduceAxisContract,
  reduceSegmentsContract,
} from '@trefoil/reduction/oracle';
import * as reference from '@trefoil/reduction/reference';
import { loadReduction } from '@trefoil/reduction/wasm';
import { createReduceAxisPlan, createReduceSegmentsPlan } from '@trefoil/reduction/webgpu';
import { getDevice } from '@trefoil/runtime-webgpu';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { backends, hasWebgpu, isThorough } from '../../../test-support/backends.js';
import { expectToPass } from '../../../test-support/contracts.js';
import { inCompatibilityMode, withLowLimits, withOtherTuning } from '../../../test-support/devices.js';
import { runPlan } from '../../../test-support/plans.js';

const LAYOUTS = {
  axis: [reduceAxisContract, ({ values, ...shape }, options) => reduceAxis(values, { ...shape, ...options })],
  segments: [
    reduceSegmentsContract,
    ({ values, offsets }, options) => reduceSegments(values, offsets, options),
  ],
};

const variants = Object.keys(LAYOUTS).flatMap((layout) =>
  ANY_TYPES.flatMap((type) =>
    PART_OPERATIONS.flatMap((op) =>
      [{}, ...(isFloatType(type) ? [{ skipNaN: true, ...(op === 'variance' && { ddof: 3 }) }] : [])].map(
        (options) => ({
          name: [layout, op, type, ...Object.keys(options)].join(' '),
          run(on, maxCount, runs) {
            const [contractOf, call] = LAYOUTS[layout];
            const port = async (input) => ({ results: await call(input, { op, ...options, ...on }) });
            return expectToPass(contractOf(op, type, { ...options, maxCount }), port, runs);
          },
        }),
      ),
    ),
  ),
);
const named = (pattern) => variants.filter(({ name }) => pattern.test(name));

/** Between them, these run every shader file on both widths of element. */
const onSoftware =
  /^(axis (sum f32|variance i64|argmax f64 skipNaN)|segments (sum i32|mean u64|variance f64 skipNaN ddof|min f32))$/;
const onHardware = /(sum|mean|variance) (i32|u64|f32|f64 skipNaN.*)$|(argmin|max) (i64|u32|f32 skipNaN|f64)$/;

describe.each(backends)('%s meets the contract', (backend) => {
  const chosen = { reference: /(i32|u64|f64.*)$/, wasm: /./, webgpu: isThorough ? onHardware : onSoftware }[
    backend
  ];
  test.each(named(chosen))('$name', ({ run }) =>
    run({ backend }, isThorough && backend === 'webgpu' ? 9001 : 301, 6),
  );
});

// More than a group of states, and parts that span pieces.
const onLongArrays = isThorough
  ? / (sum [if]32|variance f64|argmax f32 skipNaN)$/
  : /(sum i32|axis sum f32|segments variance f64|argmax f32 skipNaN)$/;
test.each(named(onLongArrays))('wasm on a long array: $name', ({ run }) =>
  run({ backend: 'wasm' }, isThorough ? 40_001 : 17_001, 1),
);

describe.skipIf(!hasWebgpu).each([
  {
    kind: 'with low limits',
    open: withLowLimits,
    chosen: /^(axis argmax f64 skipNaN|segments min f32|segments sum i32)$/,
  },
  { kind: 'with the other tuning', open: withOtherTuning, chosen: /^\w+ sum i32$/ },
  {
    kind: 'in compatibility mode',
    open: inCompatibilityMode,
    chosen: isThorough ? / variance f64$/ : /^axis sum u32$/,
  },
])('a device $kind meets the contract', ({ open, chosen }) => {
  let device: GPUDevice;
  beforeAll(async () => {
    device = await open();
  });
  afterAll(() => device.destroy());
  test.each(named(chosen))('$name', ({ run }) => run({ backend: 'webgpu', device }, 4500, 2));
});

test('the answers are those of NumPy', async () => {
  const values = Int8Array.of(1, 9, 3, 7, 5, -6);
  for (const own of [reference, await loadReduction()]) {
    expect(own.reduceAxis(values, { op: 'sum', shape: [2, 3], axis: 0 })).toEqual(
      BigInt64Array.of(8n, 14n, -3n),
    );
    expect(own.reduceAxis(values, { op: 'max', shape: [2, 3], axis: -1 })).toEqual(Int8Array.of(9, 7));
    expect(own.reduceAxis(new Float32Array(), { op: 'sum', shape: [0, 2], axis: 0 })).toEqual(
      Float64Array.of(0, 0),
    );
    expect(own.reduceSegments(values, BigInt64Array.of(1n, 3n, 6n), { op: 'argmin' })).toEqual(
      Uint32Array.of(1, 2),
    );
    expect(own.reduceSegments(values, Int32Array.of(0, 0, 2), { op: 'mean' })).toEqual(
      Float64Array.of(Number.NaN, 5),
    );
  }
});

describe.each(backends)('%s', (backend) => {
  const [offsets, nan] = [Uint32Array.of(0, 1, 3), Number.NaN];
  test('names a result that does not exist', async () => {
    const [op, shape] = ['argmax', [2, 1]];
    await expect(
      reduceAxis(Float64Array.of(1, nan), { op, shape, axis: 1, skipNaN: true, backend }),
    ).rejects.toThrow(/result 1 are all NaN/);
    await expect(
      reduceSegments(BigInt64Array.of(1n, 2n ** 62n, 2n ** 62n), offsets, { op: 'sum', backend }),
    ).rejects.toThrow(/sum 1 is 9223372036854775808, which does not fit a BigInt64Array/);
  });

  test('has no results for no parts, and keeps a narrow class', async () => {
    expect(await reduceSegments(new Int32Array(3), Uint32Array.of(2), { op: 'sum', backend })).toEqual(
      new BigInt64Array(),
    );
    expect(await reduceAxis(new Float32Array(), { op: 'sum', shape: [0, 5], axis: 1, backend })).toEqual(
      new Float64Array(),
    );
    expect(await reduceAxis(new Float32Array(), { op: 'sum', shape: [2, 0, 3], axis: 1, backend })).toEqual(
      new Float64Array(6),
    );
    expect(await reduceSegments(Int8Array.of(-1, 5, -7), offsets, { op: 'min', backend })).toEqual(
      Int8Array.of(-1, -7),
    );
  });
});

const four = new Float32Array(4);
test.each([
  [() => reduceAxis(four, { op: 'sum', shape: [3, 2], axis: 0 }), /4 elements, but the shape \[3, 2\] has 6/],
  [() => reduceAxis(four, { op: 'sum', shape: [2, 2], axis: 2 }), /axis is 2.*from -2 to 1/],
  [() => reduceAxis(four, { op: 'sum', shape: [2, 2], dim: 0 }), /given as axis/],
  [() => reduceAxis(four, { op: 'median', shape: [4], axis: 0 }), /one of sum, mean/],
  [() => reduceAxis(four, { op: 'sum', shape: [4], axis: 0, exact: true }), /exact/],
  [() => reduceAxis(four.subarray(4), { op: 'min', shape: [0, 2], axis: 0 }), /axis 0 is empty/],
  [
    () => reduceSegments(four, Int32Array.of(0, 3, 2, 9), { op: 'sum' }),
    /offsets\[2\] is 2, but must be at least the one before, 3/,
  ],
  [() => reduceSegments(four, Int32Array.of(-1, 3), { op: 'sum' }), /offsets\[0\] is -1/],
  [() => reduceSegments(four, Int32Array.of(0, 5), { op: 'sum' }), /offsets\[1\] is 5, but must be at most/],
  [() => reduceSegments(four, Int32Array.of(0, 1, 1), { op: 'max' }), /segment 1 is empty/],
  [() => reduceSegments(four, [0, 4], { op: 'sum' }), /Uint32Array.from/],
  [() => reduceSegments(four, new Uint32Array(), { op: 'sum' }), /offsets is empty/],
  [() => reduceSegments(four, Uint32Array.of(0), { op: 'sum', axis: 1 }), /axis is 1/],
  [() => reduceSegments(four, Uint32Array.of(0)), /options is undefined/],
])('%s is refused', (call, message) => expect(call()).rejects.toThrow(message));

describe.skipIf(!hasWebgpu)('a plan', () => {
  test.each([
    ['an axis', reduceAxisContract, createReduceAxisPlan],
    ['segments', reduceSegmentsContract, createReduceSegmentsPlan],
  ])('sums f32 along %s within its rounding depth, and repeats its bits', async (_, contractOf, create) => {
    const device = await getDevice();
    let depth = 0;
    const port = async ({ values, offsets, ...shape }) => {
      const sizes = offsets ? { count: values.length, segmentCount: offsets.length - 1 } : shape;
      const plan = await create(device, { op: 'sum', type: 'f32', ...sizes });
      const [first, second] = [
        await runPlan(plan, { values, offsets }),
        await runPlan(plan, { values, offsets }),
      ];
      depth = plan.roundingDepth;
      plan.destroy();
      expect(Buffer.compare(Buffer.from(first.result), Buffer.from(second.result))).toBe(0);
      return { results: new Float32Array(first.result) };
    };
    const contract = contractOf('sum', 'f32', { maxCount: isThorough ? 100_000 : 700 });
    const judge = (input, { results }) => judgeParts('sum', input, { format: 'f32', depth }, results);
    await expectToPass({ ...contract, judge }, port, 10);
  });

  test('names the first bad offset, and takes its number of segments from a buffer', async () => {
    const values = generateValues('i32', 'any words', 5000, 1);
    const offsets = new Uint32Array(501).map((_, i) => 10 * i);
    const plan = await createReduceSegmentsPlan(await getDevice(), {
      op: 'sum',
      type: 'i32',
      count: 5000,
      segmentCount: 500,
    });
    for (const [index, offset] of [
      [0, 5001],
      [77, 3],
      [400, 2 ** 32 - 1],
      [500, 0],
    ]) {
      const { badOffset } = await runPlan(plan, { values, offsets: offsets.with(index, offset) });
      expect(() => plan.checkOffsets(badOffset)).toThrow(`offsets[${index}] is out of range`);
    }
    const { badOffset, result } = await runPlan(plan, {
      values,
      offsets: offsets.with(301, 0),
      segmentCount: Uint32Array.of(300),
    });
    plan.checkOffsets(badOffset);
    expect(new BigInt64Array(result, 0, 300)).toEqual(
      reference.reduceSegments(values, offsets.subarray(0, 301), { op: 'sum' }),
    );
    expect(() => plan.encode(undefined, { count: 3 })).toThrow(/count is 3/);
    plan.destroy();
  });
});
