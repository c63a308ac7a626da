import { createSanitizer, describeFinding } from '@trefoil/sanitizer';
import { expect, test } from 'vitest';
import { deviceOf, dispatch, sanitize } from './run.js';

const reversal = (
  between = '',
  after = '',
) => `@group(0) @binding(0) var<storage, read_write> data: array<u32>;
var<workgroup> tile: array<u32, 8>;
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32, @builtin(workgroup_id) group: vec3u) {
  tile[i] = data[8 * group.x + i];
  ${between}
  data[8 * group.x + i] = tile[7 - i]; ${after}
}`;
const counting = (length) => [Uint32Array.from({ length }, (_, i) => i)];

test('a race reads like a compiler error, once for all its repeats', async () => {
  const { findings } = await sanitize(reversal(), counting(24), { groups: [3] });
  expect(findings).toMatchObject([
    {
      kind: 'race',
      variable: 'tile',
      count: 24,
      sites: [
        { line: 4, column: 3 },
        { line: 6, column: 27 },
      ],
    },
  ]);
  expect(describeFinding(findings[0])).toMatchInlineSnapshot(`
    "race: tile[7] is written by invocation 7 and read by invocation 0: no workgroupBarrier() between lines 4 and 6
      in pipeline "test", entry point main, 24 times
      4 |   tile[i] = data[8 * group.x + i];
        |   ^^^^^^^ written by invocation 7 of workgroup 2
      6 |   data[8 * group.x + i] = tile[7 - i];
        |                           ^^^^^^^^^^^ read by invocation 0 of workgroup 2"
  `);
});

test('the wrong kind of barrier is named, and the right one gives the results', async () => {
  const wrong = await sanitize(reversal('storageBarrier();'), counting(8));
  expect(wrong.findings[0].message).toMatch(
    /the storageBarrier\(\) on line 5 does not order .* needs workgroupBarrier/,
  );
  const { findings, results } = await sanitize(reversal('workgroupBarrier();'), counting(8));
  expect([findings, [...results[0]]]).toEqual([[], [7, 6, 5, 4, 3, 2, 1, 0]]);
});

const tracedLines = ({ trace }) =>
  trace.workgroups.map(({ phases }) =>
    phases.map(({ index, after, until, accesses }) => {
      const touches = accesses.map((own) => `${own.isRacing ? '!' : ''}${own.access[0]}${own.invocation}`);
      const [from, to] = [after, until].map((own) => (own ? `${own.line}${own.orders ? '' : '?'}` : '-'));
      return [`${index}:`, from, ...touches.sort(), to].join(' ');
    }),
  );

test('a trace has every access to the cell around a race, and leaves the results alone', async () => {
  const code = `@group(0) @binding(0) var<storage, read_write> data: array<u32>; var<workgroup> cell: u32;
    @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
      for (var n = 0; n < 9; n++) { data[i] += 1 + cell; workgroupBarrier(); }
      if (i == 2) { cell = 0; }
      for (var n = 0; n < 9; n++) { storageBarrier(); }
      if (i == 1) { data[i] += cell; }
      workgroupBarrier();
      if (i > 1) { data[i] += cell; } workgroupBarrier(); }`;
  const [traced, plain] = await Promise.all(
    [true, false].map((traces) => sanitize(code, counting(4), { traces })),
  );
  expect(traced.findings.map(tracedLines)).toEqual([
    [['8: 3 r0 r1 r2 r3 3', '9: 3 !w2 5?', '10: 5? 5?', '17: 5? 5?', '18: 5? !r1 7', '19: 7 r2 r3 8']],
  ]);
  expect([...traced.results[0]]).toEqual([9, 10, 11, 12]);
  expect(traced.findings.map(({ trace, ...rest }) => rest)).toEqual(plain.findings);
});

test('a trace of a race between workgroups has both', async () => {
  const code = `@group(0) @binding(0) var<storage, read_write> data: array<u32>;
    @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) { if (i == 1) { data[3] = 1; } }`;
  const { findings } = await sanitize(code, counting(4), { traces: true, groups: [5] });
  expect(findings.map(tracedLines)).toEqual([[['0: - !w1 -'], ['0: - !w1 -']]]);
  expect(findings[0].trace.cell).toBe('data[3]');
});

test.each([
  ['a comment', '// trefoil: allow(race)', [], 0],
  ['a comment for another kind', '// trefoil: allow(subgroup)', [], 1],
  ['its kind', '', ['race'], 0],
  ['its variable', '', ['race:tile'], 0],
  ["its pipeline's label", '', ['race:test'], 0],
  ['another variable', '', ['race:data'], 1],
])('allowing by %s', async (_, comment, allow, left) => {
  const { findings, allowed } = await sanitize(reversal('', comment), counting(8), { allow });
  expect([findings.length, allowed.length]).toEqual([left, 1 - left]);
});

test('the seed fixes an order that is not the natural one', async () => {
  const code = `@group(0) @binding(0) var<storage, read_write> next: atomic<u32>;
    @group(0) @binding(1) var<storage, read_write> order: array<u32>;
    @compute @workgroup_size(8) fn main(@builtin(global_invocation_id) id: vec3u) { order[atomicAdd(&next, 1)] = id.x; }`;
  const orderOf = async (seed) => [
    ...(await sanitize(code, [new Uint32Array(1), new Uint32Array(64)], { groups: [8], seed })).results[1],
  ];
  const [usual, again, other] = await Promise.all([undefined, 0, 1].map(orderOf));
  const isRising = (list) => list.every((own, i) => i === 0 || own >= list[i - 1]);
  expect(usual).toEqual(again);
  expect(usual).not.toEqual(other);
  expect([isRising(usual.filter((id) => id < 8)), isRising(usual.map((id) => id >> 3))]).toEqual([
    false,
    false,
  ]);
});

test.each([
  ['nearest', 3],
  ['zero', 0],
])('a read out of bounds gives the %s, and a write is dropped', async (outOfBoundsReads, read) => {
  const code = `@group(0) @binding(0) var<storage, read_write> data: array<u32>;
    @compute @workgroup_size(1) fn main() { data[1] = data[data[3] + 1]; data[9] = 9; }`;
  const { results, findings } = await sanitize(code, counting(4), { outOfBoundsReads });
  expect([...results[0]]).toEqual([0, read, 2, 3]);
  expect(findings.map(({ access }) => access)).toEqual(['read', 'write']);
});

test('an endless loop is stopped and located, and cannot be allowed', async () => {
  const code = '@compute @workgroup_size(4) fn main() { var x = 1u;\n  while (x != 0) { x |= 2; } }';
  const { findings } = await sanitize(code, [], { allow: ['deadlock'] });
  expect(findings).toMatchObject([{ kind: 'deadlock', isStopped: true, sites: [{ line: 2, column: 3 }] }]);
});

test('dispatches are ordered, and findings can be cleared between them', async () => {
  const sanitizer = createSanitizer();
  const device = await deviceOf(sanitizer.gpu);
  for (const [between, count] of [
    ['', 1],
    ['workgroupBarrier();', 0],
    ['', 1],
  ]) {
    sanitizer.clearFindings();
    await dispatch(device, reversal(between), counting(8));
    expect(sanitizer.findings).toHaveLength(count);
  }
  expect(sanitizer.dispatches).toBe(3);
});

test('f16 rounds after each operation', async () => {
  const code = `enable f16; @group(0) @binding(0) var<storage, read_write> data: array<f32>;
    @compute @workgroup_size(1) fn main() { let big = f16(data[0]); data[1] = f32(big + 1 + 1); data[2] = f32(big + 3); data[3] = data[3] + 1 + 1; }`;
  const { results } = await sanitize(code, [Float32Array.of(2048, 0, 0, 2 ** 24)]);
  expect([...results[0]]).toEqual([2048, 2048, 2052, 2 ** 24]);
});

test('a long dispatch tells of its progress', async () => {
  const told = [];
  await sanitize(reversal('workgroupBarrier();'), counting(80), {
    groups: [10],
    onProgress: (own) => told.push(own),
  });
  expect(told[0]).toMatchObject({ pipeline: 'test', entryPoint: 'main', workgroupCount: 10 });
});

test.each([
  [{ subgroupSize: 12 }, /subgroupSize is 12/],
  [{ allow: ['races'] }, /the kind to allow/],
  [{ limits: { maxThreads: 1 } }, /maxThreads is not a limit/],
  [{ subgroupsize: 4 }, /subgroupSize/],
])('the options %j are refused', (options, message) =>
  expect(() => createSanitizer(options)).toThrow(message),
);
