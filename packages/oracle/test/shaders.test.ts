import { check, describeReport } from '@trefoil/oracle';
import { jsonReport } from '@trefoil/oracle/reports';
import { shaderPort } from '@trefoil/oracle/webgpu';
import { describe, expect, test } from 'vitest';
import { hasWebgpu } from '../../../test-support/backends.js';
import { reflect } from '../dist/webgpu/reflect.js';
import { withStalls } from '../dist/webgpu/stalls.js';
import { shift } from './ports.js';

const shader = (body, more = '') => `
struct Params { _unused: vec2u, count: u32, step: i32, iteration: u32 }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> values: array<i32>;
@group(2) @binding(7) var<storage, read_write> shifted: array<i32>;
${more}
const HALF = 1u << 5u;
@compute @workgroup_size(HALF * 2) fn main(@builtin(global_invocation_id) id: vec3u) {
  let i = id.x;
  ${body}
}`;
const RIGHT = 'if (i < params.count) { shifted[i] = values[i] + params.step; }';
const ADDING = 'if (i < params.count) { shifted[i] += values[i] + params.step; }';
const checkShader = (source, options = {}) =>
  check(shift, shaderPort(shift, source), { seed: 1, runs: 4, ...options });

test('reflection lays types out as WGSL does', () => {
  const { bindings, entryPoints } = reflect(`
    /* a /* nested */ @group(9) @binding(9) var<uniform> gone: u32; */
    const N: u32 = 0x10u / 3; alias Quad = vec4<f32>; override SIDE = u32(N) * 2;
    struct S { a: u32, @align(16) b: f32, c: vec3f, @size(32) d: atomic<i32>, rest: array<Quad>, }
    @binding(N - 1) @group(0) var<storage, read_write> s: S; // fn main() {
    @group(1) @binding(0) var<storage> fixed: array<vec3<u32>, N * (1 << 1)>;
    @group(1) @binding(1) var<uniform> matrix: mat3x3f;
    fn inner() -> u32 { return fixed[0].x; }
    @workgroup_size(SIDE, max(N, 2),) @compute fn main() { s.a = inner(); }`);
  expect(bindings).toMatchObject([
    {
      name: 's',
      binding: 4,
      type: 'storage',
      layout: { size: 80, stride: 16, members: [0, 16, 32, 44, 80].map((offset) => ({ offset })) },
    },
    { name: 'fixed', group: 1, type: 'read-only-storage', layout: { size: 160 } },
    { name: 'matrix', type: 'uniform', layout: { size: 48 } },
  ]);
  expect(entryPoints[0].workgroupSize).toEqual([10, 5, 1]);
});

describe.runIf(hasWebgpu)('a shader', () => {
  test.each([
    ['with no directive', shader(RIGHT)],
    [
      'with a buffer that bit operations size',
      shader(
        `${RIGHT} if (i == 0) { own[31] = 1; }`,
        '@group(0) @binding(2) var<storage, read_write> own: array<u32, (1u + 31u) & ~31u>;',
      ),
    ],
    [
      'with a heading, and a directive in a block comment',
      shader(RIGHT, '// Trefoil: my port (v2)\n/*\n// trefoil: dispatch(main, 0)\n*/').replace(
        'invocation_id',
        'invocation_id,',
      ),
    ],
    [
      'with a power, and a count below zero',
      shader(
        ADDING,
        '// trefoil: fill(shifted, -2^2 + 4)\n// trefoil: repeat(min(0, log2(count)))\n// trefoil: end()',
      ),
    ],
    [
      'with Windows line ends, that has the host clear its output',
      shader(ADDING, '// trefoil: fill(shifted, 0)').replaceAll('\n', '\r\n'),
    ],
    [
      'with a loop that a flag ends, and scratch',
      shader(
        'if (i < params.count) { let sum = select(own[i], values[i], params.iteration == 0) + 1; own[i] = sum; shifted[i] = sum; } if (i == 0) { done = u32(i32(params.iteration) + 1 == params.step); }',
        `@group(0) @binding(2) var<storage, read_write> own: array<i32>; // trefoil: scratch(own, count)
        @group(0) @binding(3) var<storage, read_write> done: u32;
        // trefoil: repeat(100, done)
        // trefoil: dispatch(main, max(1, ceil(valuesLength / 64))) // at least one, for the flag
        // // trefoil: fill(own, 0)
        // trefoil: end()`,
      ),
    ],
  ])('%s passes', async (_, source) => {
    const report = await checkShader(source);
    expect(report, describeReport(report)).toMatchObject({ verdict: 'pass', coverage: { leftOut: [] } });
  });

  test('that calls arrayLength gets exact bindings, and no empty input', async () => {
    const report = await checkShader(shader(RIGHT.replace('params.count', 'arrayLength(&values)')));
    expect(report).toMatchObject({
      verdict: 'pass',
      coverage: { leftOut: [{ sizes: { count: { most: 0 } } }] },
    });
  });

  test.each([
    ['has no bounds check', 'shifted[i] = values[i] + params.step;', /wrote past the end of shifted/],
    ['counts on a cleared output', ADDING, /passes when its buffers and guard bands start at zero/],
    [
      'counts on the poison',
      'if (i < params.count) { shifted[i] = min(shifted[i], values[i] + params.step); }',
      /fails when its buffers start at zero/,
    ],
    [
      'reads past its input',
      'if (i < params.count) { shifted[i] = values[i] + params.step + values[params.count]; }',
      /reads past an end/,
    ],
    [
      'skips an element',
      RIGHT.replace('i < params.count', 'i < params.count && i != 70'),
      /word 70 of shifted is poison/,
    ],
    ['writes its input', `${RIGHT} if (i < params.count) { values[i] = 0; }`, /values was modified/],
    ['does not compile', 'let = ;', /does not compile: line 10, column 7/],
  ])('that %s fails', async (_, body, message) => {
    expect(describeReport(await checkShader(shader(body), { runs: 8 }))).toMatch(message);
  });

  test('that declares too many workgroups fails', async () => {
    const report = await checkShader(shader(RIGHT, '// trefoil: dispatch(main, 65536)'), { explains: false });
    expect(describeReport(report)).toMatch(/65536 × 1 × 1 workgroups/);
  });

  test.each([
    ['// trefoil: dispatch(mian, 1)', /line 6: "mian" is not an entry point; the shader has: main/],
    ['// trefoil: dispatch(main, n)', /"n" is not one of: step, count/],
    ['// trefoil: dispatch(main, count / 64)', /must be whole/],
    ['// trefoil: dispatch(main, constructor(1))', /may have only numbers/],
    ['// trefoil: launch(main)', /is not one of dispatch/],
    ['// trefoil: fill(values, 0)', /not an output or a scratch buffer/],
    ['// trefoil: repeat(2)', /has no end/],
    ['// trefoil: end()', /has no repeat/],
    [
      '@group(0) @binding(2) var<storage> input: array<i32>;',
      /the binding input is unknown: shift has values, shifted/,
    ],
    ['@group(0) @binding(2) var image: texture_2d<f32>;', /only buffers/],
    ['@compute @workgroup_size(1) fn other() {}', /2 compute entry points, so it must declare/],
  ])('with `%s` is refused', (more, message) =>
    expect(checkShader(shader(RIGHT, more))).rejects.toThrow(message),
  );
});

describe('on the sanitizer, a shader', () => {
  const TILE = 'var<workgroup> tile: array<i32, 64>;';
  const racing = (comment = '') =>
    shader(
      `if (i < params.count) { tile[i % 64] = 1; }\n if (i + 1 < params.count) { _ = tile[(i + 1) % 64]; } ${comment}\n ${RIGHT}`,
      TILE,
    );
  const within = (source, settings) =>
    check(shift, shaderPort(shift, source, settings), { seed: 1, runs: 4 });

  test("gives a race's trace on request, whole in JSON", async () => {
    const report = await check(shift, shaderPort(shift, racing(), { traces: true }), {
      seed: 1,
      explains: false,
    });
    const [{ trace }] = report.counterexample.findings;
    expect(trace.cell).toMatch(/^tile/);
    expect(jsonReport(report).counterexample.findings[0].trace).toEqual(trace);
  });

  test('with a race fails though its results are right, and the input is shrunk', async () => {
    const { counterexample } = await checkShader(racing());
    expect(counterexample).toMatchObject({
      sizes: { count: 2 },
      failures: [{ kind: 'race', line: 10 }],
      findings: [{ sites: [{ line: 10 }, { line: 11 }] }],
    });
  });

  test.each([
    ['a comment allows', racing('// trefoil: allow(race)'), {}],
    ['a setting allows', racing(), { allow: ['race:tile'] }],
    ...(hasWebgpu ? [['the sanitizer is not asked for', racing(), { subgroupSizes: [] }]] : []),
  ])('passes with a race that %s', async (_, source, settings) =>
    expect((await within(source, settings)).verdict).toBe('pass'),
  );

  test('that reads past an end to no effect passes with a warning, and says what ran where', async () => {
    const report = await checkShader(shader(`_ = values[i]; ${RIGHT}`));
    expect(report).toMatchObject({
      verdict: 'pass',
      warnings: [{ kind: 'out-of-bounds', access: 'read' }],
      sanitized: [{ subgroupSize: 32 }, { subgroupSize: 4 }, { subgroupSize: 128 }],
    });
    expect(describeReport(report)).toMatch(
      /Warnings\n +out-of-bounds.*Ran on.*subgroup size 128: \d+ cases/s,
    );
  });

  test('that counts on a subgroup size fails at another, which is named', async () => {
    const body = RIGHT.replace('params.step', 'params.step * i32(size < 128)');
    const report = await checkShader(
      `enable subgroups;${shader(body).replace('id: vec3u', '$&, @builtin(subgroup_size) size: u32')}`,
    );
    expect(report.counterexample.patterns).toContain('seen on the sanitizer, with subgroup size 128');
  });

  test('that never ends is located, and the adapter never runs it', async () => {
    const report = await checkShader(shader(`while (params.count > 2) {} ${RIGHT}`));
    expect(report).toMatchObject({
      runsOn: undefined,
      counterexample: { sizes: { count: 3 }, failures: [{ kind: 'deadlock', line: 10 }] },
    });
  });
});

test.runIf(hasWebgpu).each(['', 'enable subgroups;'])(
  'stalls change no result of a right shader: %s',
  async (enable) => {
    const source = `${enable}${shader(`workgroupBarrier(); if (params.count > 0) { storageBarrier (); } ${RIGHT}`)}`;
    expect(withStalls(source).match(/trefoil_stall\(\);/g)).toHaveLength(3);
    expect((await checkShader(withStalls(source))).verdict).toBe('pass');
  },
);
