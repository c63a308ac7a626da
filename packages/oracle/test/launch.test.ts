// Launch files, and functions that take a device. With no adapter these run on the sanitizer alone.
import { check, checkAgainst, describeReport, referenceContract } from '@trefoil/oracle';
import { shaderPort } from '@trefoil/oracle/webgpu';
import { expect, test } from 'vitest';
import { dispatch } from '../../sanitizer/test/run.js';

const double = ({ x }) => ({ y: x.map((v) => 2 * v) });
const contractOf = (type) =>
  referenceContract(double, `x: ${type}[rows, n] -> y: ${type}[rows, n]`, { supports: 'rows <= 4, n <= 9' });
const floats = await contractOf('f32');
const FEW = { seed: 1, runs: 4, repeats: 4, supports: 'rows <= 3, n <= 3' };

const shader = (
  body = 'dst[view.to + id.y * view.strides.y + id.x] = FACTOR * src[view.start + id.y * view.strides.x + id.x];',
  type = 'f32',
) => `
struct View { start: u32, to: u32, strides: vec2u, n: u32, _unused: u32 }
@group(0) @binding(0) var<storage, read_write> src: array<${type}>;
@group(0) @binding(3) var<storage, read_write> dst: array<${type}>;
@group(2) @binding(0) var<uniform> view: View;
override LANES: u32;
@compute @workgroup_size(LANES) fn main(@builtin(global_invocation_id) id: vec3u) { if (id.x < view.n) { ${body} } }`;

const launch =
  (edit = (own) => own) =>
  (input, arrays, tools) => {
    const [{ rows, n }, { x, y }] = [input, arrays];
    const view = { start: x.offset, to: y.offset, strides: [x.stride, y.stride] };
    return edit(
      {
        source: (text) => text.replace('FACTOR', 'TWO'),
        replace: { TWO: 2 },
        overrides: { LANES: 2 },
        bindings: { src: x, dst: y, view },
        workgroups: [Math.ceil(n / 2), rows],
      },
      arrays,
      tools,
    );
  };
const checking = async (source, launcher = launch(), contract = floats, options = {}) =>
  describeReport(
    await check(contract, shaderPort(contract, source, { launch: launcher }), { ...FEW, ...options }),
  );

test('a shader keeps its names, templates, offsets and strides', async () => {
  expect(await checking(shader())).toMatch(/^against: pass/);
});

test.each([
  [
    'takes the offset of its source for that of its target',
    ['view.to +', 'view.start +'],
    /wrote (outside|past the end of)/,
  ],
  ['ignores a stride', ['view.strides.x', 'view.n'], /is NaN.*x had .*stride/s],
  [
    'changes its input',
    ['dst[view.to', 'src[view.start + id.y * view.strides.x + id.x] += 1; dst[view.to'],
    /the input x was modified/,
  ],
  ['does not compile', ['FACTOR *', 'FACTOR * * *'], /does not compile: line 7/],
])('one that %s fails', async (_, edit, words) =>
  expect(await checking(shader().replace(...edit))).toMatch(words),
);

test('a buffer may be used in place, and by several passes', async () => {
  const inPlace = shader('src[view.start + id.y * view.strides.x + id.x] *= FACTOR;');
  const edit = (own, { x }) => ({
    ...own,
    passes: [{ replace: { TWO: 8 } }, { replace: { TWO: 0.25 } }],
    results: { y: x },
  });
  expect(await checking(inPlace, launch(edit))).toMatch(/^against: pass/);
});

test('f16 takes two bytes, by a launch or by name', async () => {
  const contract = await contractOf('f16');
  expect(await checking(`enable f16;${shader(undefined, 'f16')}`, launch(), contract)).toMatch(
    /^against: pass/,
  );
  const named = `enable f16; struct P { xLength: u32 } @group(0) @binding(0) var<uniform> params: P;
    @group(0) @binding(1) var<storage> x: array<f16>; @group(0) @binding(2) var<storage, read_write> y: array<f16>;
    @compute @workgroup_size(1) fn main() { for (var i = 0u; i < params.xLength; i++) { y[i] = 2 * x[i]; } }`;
  expect((await check(contract, shaderPort(contract, named), FEW)).verdict).toBe('pass');
  await expect(checking(shader(), launch(), contract)).rejects.toThrow(
    /dst \(storage, array<f32>\), but y holds f16. Give y.as\('f32'\)/,
  );
});

test('arrays may be textures, beside a sampler', async () => {
  const contract = await referenceContract(({ x }) => ({ y: x }), 'x: u8[rows, n, 4] -> y: u8[rows, n, 4]', {
    supports: 'rows <= 4, n <= 9',
  });
  const source = `@group(0) @binding(0) var image: texture_2d<f32>; @group(0) @binding(1) var smooth_: sampler;
    @group(0) @binding(2) var copy: texture_storage_2d<rgba8unorm, write>;
    @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
      textureStore(copy, id.xy, textureSampleLevel(image, smooth_, (vec2f(id.xy) + CENTRE) / vec2f(textureDimensions(image)), 0));
    }`;
  const at =
    (CENTRE, magFilter) =>
    ({ rows, n }, { x, y }, { texture }) => ({
      replace: { CENTRE },
      bindings: { image: texture(x, 'rgba8unorm'), copy: texture(y, 'rgba8unorm'), smooth_: { magFilter } },
      workgroups: [n, rows],
    });
  expect(await checking(source, at(0.25, 'nearest'), contract)).toMatch(/^against: pass/);
  expect(await checking(source, at(0.25, 'linear'), contract, { explains: false })).toMatch(/^against: fail/);
});

test.each([
  [
    { bindings: {} },
    /the shader has dst \(storage, array<f32>\), which is given no array|view lacks start \(u32\), to/,
  ],
  [{ overrides: {} }, /the override LANES has no value/],
  [{ overrides: { LANE: 1 } }, /overrides names LANE, which is not one of: LANES/],
  [{ entry: 'mian' }, /entry is "mian", but the shader's entry points are: main/],
  [{ replace: { THREE: 3 } }, /replace names "THREE", which is not in the file/],
  [{ workgroups: 1.5 }, /workgroups is "1.5".*round up/],
  [{ grid: 1 }, /it names grid, which is not one of: entry/],
])('a launch with %j is refused', (change, message) =>
  expect(
    checking(
      shader(),
      launch((own) => ({ ...own, ...change })),
    ),
  ).rejects.toThrow(message),
);

test('a function with host code of its own gets the sanitizer and the adapter', async () => {
  const seen = new Set();
  const port =
    (barrier) =>
    async ({ x }, { device }) => {
      seen.add(device.adapterInfo.architecture === 'sanitizer');
      const code = `@group(0) @binding(0) var<storage, read_write> x: array<f32>; var<workgroup> two: f32;
      @compute @workgroup_size(${x.length}) fn main(@builtin(local_invocation_index) i: u32) { if (i == 0) { two = 2; } ${barrier} x[i] *= two; }`;
      return { y: (await dispatch(device, code, [x]))[0] };
    };
  const options = { ...FEW, supports: 'n <= 2', explains: false };
  const [right, wrong] = [port('workgroupBarrier();'), port('')];
  const report = await checkAgainst(double, 'x: f32[n] -> y: f32[n]', right, options);
  expect([report.verdict, report.sanitized.length, seen.size]).toEqual([
    'pass',
    3,
    /sanitizer alone/.test(report.runsOn) ? 1 : 2,
  ]);
  expect(
    (await checkAgainst(double, 'x: f32[n] -> y: f32[n]', wrong, options)).counterexample.failures[0].kind,
  ).toBe('race');
});
