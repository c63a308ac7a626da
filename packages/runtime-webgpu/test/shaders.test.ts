import { createRand } from '@trefoil/core';
import { getDevice, Session } from '@trefoil/runtime-webgpu';
import {
  addWords,
  buffersOf,
  collectives,
  compileRecipe,
  f64,
  linkShader,
  loadInSession,
  moreCollectives,
  quickCollectives,
  workgroupReduce,
  workgroupScan,
} from '@trefoil/runtime-webgpu/internal';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hasWebgpu } from '../../../test-support/backends.js';
import { withoutSubgroups } from '../../../test-support/devices.js';
import { runs } from '../../../test-support/effort.js';

/** Runs a shader that rewrites `data`, at binding 0, in place. */
async function transform(device, parts, data, workgroups) {
  const shader = { ...linkShader('test', parts), bindings: { data: 0 } };
  const outputs = buffersOf({ data: new Uint32Array(data.buffer) });
  const recipe = await compileRecipe(device, {
    inputs: {},
    outputs,
    steps: [{ shader, bindings: outputs, workgroups: [workgroups] }],
  });
  return Session.run(device, async (session) => {
    const { buffers, submit } = loadInSession(session, recipe);
    submit();
    return new data.constructor(await session.read(buffers.data, data.byteLength));
  });
}

// x is summed. (y, z) is the map t → y t + z, and maps compose in one order only, which holds the scan to it.
const COLLECTIVES = `
  alias Value = vec3u;
  const IDENTITY = Value(0u, 1u, 0u);
  fn combine(a: Value, b: Value) -> Value { return Value(a.x + b.x, a.y * b.y, a.z * b.y + b.z); }
  @group(0) @binding(0) var<storage, read_write> data: array<vec4u>;
  @compute @workgroup_size(WORKGROUP_SIZE)
  fn main(invocation: Invocation, @builtin(workgroup_id) group: vec3u) {
    let rank = joinWorkgroup(invocation);
    let at = group.x * WORKGROUP_SIZE + rank;
    let own = data[at].xyz;
    let total = workgroupReduce(rank, own);
    let scan = workgroupScan(rank, own);
    data[at] = vec4u(select(0u, total.x, rank == 0u), scan.before.xz, scan.total.z);
  }`;

function expectedOf(data, size) {
  const expected = new Uint32Array(data.length);
  for (let first = 0; first < data.length; first += 4 * size) {
    let [sum, mapped] = [0, 0];
    for (let at = first; at < first + 4 * size; at += 4) {
      expected.set([sum, mapped], at + 1);
      sum += data[at];
      mapped = (Math.imul(mapped, data[at + 1]) + data[at + 2]) >>> 0;
    }
    expected[first] = sum;
    for (let at = first; at < first + 4 * size; at += 4) expected[at + 3] = mapped;
  }
  return expected;
}

describe.skipIf(!hasWebgpu)('shaders', () => {
  describe.each([
    ['with subgroups', getDevice, collectives],
    ['with numbered subgroups', getDevice, quickCollectives],
    ['without subgroups', withoutSubgroups, collectives],
  ])('%s', (_, open, choose) => {
    test.each([1, 3, 32, 70, 256])('a workgroup of %i reduces and scans', async (size) => {
      const [device, rand] = [await open(), createRand(size)];
      const data = new Uint32Array(4 * size * 5).map(() => rand() | 1);
      const code = [await choose(device, size), workgroupReduce, workgroupScan, COLLECTIVES];
      expect(await transform(device, code, data, 5)).toEqual(expectedOf(data, size));
    });

    test('one shader reduces two types', async () => {
      const device = await open();
      const code = `alias Value = f32; const IDENTITY = 0.0; fn combine(a: f32, b: f32) -> f32 { return max(a, b); }
        @group(0) @binding(0) var<storage, read_write> data: array<u32>;
        @compute @workgroup_size(WORKGROUP_SIZE) fn main(invocation: Invocation) {
          let rank = joinWorkgroup(invocation);
          let largest = workgroupReduce(rank, f32(data[rank]));
          let scan = workgroupScanWord(rank, data[rank]);
          data[rank] = select(scan.before, u32(largest), rank == 0u);
        }`;
      const parts = [
        await choose(device, 5),
        workgroupReduce,
        moreCollectives(device, 'Word', addWords),
        code,
      ];
      expect(await transform(device, parts, Uint32Array.of(3, 9, 1, 4, 2), 1)).toEqual(
        Uint32Array.of(9, 3, 12, 13, 17),
      );
    });
  });

  const mapPairs = async (pairs, body) => {
    const code = `
      @group(0) @binding(0) var<storage, read_write> data: array<vec4u>;
      @compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
        let a = data[id.x].xy;
        let b = data[id.x].zw;
        data[id.x] = vec4u(${body});
      }`;
    return transform(await getDevice(), [f64, code], pairs, pairs.length / 2);
  };
  const count = Math.min(runs(10_000), 65_535);

  test('f64 addition gives the bits that the CPU does', async () => {
    // Independent doubles seldom overlap, so most pairs are made to.
    const scales = fc.tuple(fc.double({ min: -2, max: 2, noNaN: true }), fc.integer({ min: -60, max: 0 }));
    const near = fc.tuple(fc.double(), scales).map(([a, [factor, power]]) => [a, a * factor * 2 ** power]);
    const cancelling = fc.tuple(fc.double(), fc.nat(60)).map(([a, power]) => [a, -a * (1 + 2 ** -power)]);
    const specials = [
      0,
      -0,
      Infinity,
      -Infinity,
      Number.NaN,
      Number.MAX_VALUE,
      -Number.MAX_VALUE,
      5e-324,
      1,
      2 ** -53,
    ];
    const pairs = [
      ...specials.flatMap((a) => specials.map((b) => [a, b])),
      ...fc.sample(fc.oneof(fc.tuple(fc.double(), fc.double()), near, cancelling), count - 100),
    ];
    const sums = await mapPairs(Float64Array.from(pairs.flat()), 'f64Add(a, b), b');
    expect(pairs.filter(([a, b], i) => !Object.is(sums[2 * i], a + b))).toEqual([]);
  });

  test('f64 products and narrowing give the bits that the CPU does, with subnormals flushed', async () => {
    const flush = (value, least = 2 ** -1022) => (Math.abs(value) < least ? 0 * value : value);
    const moderate = fc.noBias(fc.double({ min: 1, max: 2, noNaN: true }));
    const specials = [
      0,
      -0,
      -Infinity,
      Number.NaN,
      Number.MAX_VALUE,
      5e-324,
      1 + 2 ** -24,
      1 + 3 * 2 ** -24,
      1.5 + 2 ** -52,
    ];
    const pairs = [
      ...specials.flatMap((a) => specials.map((b) => [a, b])),
      ...fc.sample(fc.oneof(fc.tuple(fc.double(), fc.double()), fc.tuple(moderate, moderate)), {
        numRuns: count - 100,
        seed: 1,
      }),
    ];
    const got = await mapPairs(
      Float64Array.from(pairs.flat()),
      'f64Multiply(a, b), f64FromF32Bits(f64ToF32Bits(a))',
    );
    // Whether a result just below the normal range is rounded up first is left open.
    const isRight = (value, exact, rounded, least) =>
      Object.is(value, flush(rounded, least)) || (Math.abs(exact) <= least && value === 0);
    const wrong = pairs.filter(([a, b], i) => {
      const product = flush(a) * flush(b);
      return (
        !isRight(got[2 * i], product, product, 2 ** -1022) ||
        !isRight(got[2 * i + 1], a, Math.fround(a), 2 ** -126)
      );
    });
    expect(wrong).toEqual([]);
  });

  test('an f32 widens exactly', async () => {
    const floats = Float32Array.from([
      2 ** -149,
      -0,
      Infinity,
      Number.NaN,
      ...fc.sample(fc.float(), count - 4),
    ]);
    const pairs = new Float64Array(2 * floats.length);
    const words = new Float32Array(pairs.buffer);
    for (const [i, value] of floats.entries()) words[4 * i] = value;
    const wide = await mapPairs(pairs, 'f64FromF32Bits(a.x), b');
    expect([...floats].filter((value, i) => !Object.is(wide[2 * i], value))).toEqual([]);
  });

  test('64-bit products and shifts equal those of bigints', async () => {
    const pairs = BigUint64Array.from(fc.sample(fc.bigInt(0n, 2n ** 64n - 1n), 4000));
    const got = await mapPairs(
      pairs,
      'multiplyWide(a.x, a.y), shiftLeft64(a, b.x % 64u) ^ shiftRight64(a, b.y % 64u)',
    );
    const expected = pairs.map((word, i) => {
      if (i % 2 === 0) return (word & 0xffffffffn) * (word >> 32n);
      return (pairs[i - 1] << (word % 64n)) ^ (pairs[i - 1] >> ((word >> 32n) % 64n));
    });
    expect(got).toEqual(expected);
  });
});
