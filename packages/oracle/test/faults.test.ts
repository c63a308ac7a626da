import { findFaults } from '@trefoil/oracle/webgpu';
import { expect, test } from 'vitest';

const shader = (body, more = '') => `struct Params { count: u32, step: u32 }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> keys: array<u32>;
@group(1) @binding(0) var<storage, read_write> out: array<u32>;
var<workgroup> tile: array<u32, 8>;
@compute @workgroup_size(8)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) { ${body} }
${more}`;
const run = (source) => findFaults(source, { subgroupSizes: [32] });
const assume = (...all) => all.map((own) => `// trefoil: assume(${own})`).join('\n');

// biome-ignore format: a case is a line
test.each([
  ['a correct map', 'if (id.x < params.count) { out[id.x] = keys[id.x]; }', '', 'pass', []],
  ['an array that must be longer', 'out[40 * id.x] = 1;', '', 'pass', []],
  ['that array at its own length', 'out[2 * id.x] = 1;', assume('length(out) = 16', 'workgroups(main) = 2'), 'fail', [[]]],
  ['a test of the length that is one off', 'if (id.x > arrayLength(&out)) { return; } out[id.x] = 1;', '', 'fail', [[]]],
  ['an index below 0', 'out[id.x] = keys[id.x - 1];', '', 'fail', [[]]],
  ['a missing barrier in a loop over a size', 'for (var n = 0u; n < params.count; n++) { for (var k = 0; k < 8; k++) { tile[lane] = tile[k] + keys[n]; } }', '', 'fail', [[]]],
  ['an index past the end in a loop over a size', 'for (var n = 0u; n < params.count; n++) { out[id.x] = tile[lane + 1]; }', '', 'fail', [[]]],
  ['a size as the bound of an index', 'for (var n = 0u; n < params.count; n++) { out[id.x] = tile[n]; }', '', 'doubtful', [['params.count']]],
  ['a size as the guard of an index', 'if (lane < params.count) { out[id.x] = tile[2 * lane]; }', '', 'doubtful', [['params.count']]],
  ['a scatter', 'out[keys[id.x] / 16 + 9] = 1;', assume('workgroups(main) = 1'), 'doubtful', [['keys']]],
  ['a scatter by a permutation', 'out[keys[id.x]] = 1;', assume('keys = 15 - i'), 'pass', []],
  ['a scatter by repeated keys', 'tile[keys[lane]] = 1;', assume('keys = 3, 5'), 'fail', [[]]],
  ['data through a function and a pointer', 'let p = &tile[slot(&keys, lane)]; *p = 1;', 'fn slot(from_: ptr<storage, array<u32>>, i: u32) -> u32 { return (*from_)[i] % 2; }', 'doubtful', [['keys']]],
  ['data through workgroup memory', 'tile[lane] = keys[lane] % 2; workgroupBarrier(); out[tile[lane]] = 1;', '', 'doubtful', [['keys']]],
  ['data that picks the writer', 'if (keys[lane] > 99) { return; } tile[0] = lane;', '', 'doubtful', [['keys']]],
  ['a parameter as an index', 'tile[lane + params.step] = 1;', '', 'doubtful', [['params.step']]],
  ['a shader for one workgroup', 'out[id.x % 8] = 1;', '', 'doubtful', [['workgroups(main)']]],
  ['a loop that a parameter ends', 'var n = 1u; while (n != params.step) { n |= 1; }', '', 'doubtful', [['params.step']]],
  ['a loop that nothing ends', 'if (id.x < params.count) { for (var k = 0; k < 8; k *= 2) {} }', '', 'fail', [[]]],
  ['an override with no default', 'tile[lane + shift] = 1;', 'override shift: u32;', 'doubtful', [['shift']]],
  ['that override, given', 'tile[lane + shift] = 1;', `override shift: u32; ${assume('shift = 0')}`, 'pass', []],
])('%s', async (_, body, more, verdict, doubts) => {
  const report = await run(shader(body, more));
  expect(report.failures).toEqual([]);
  const named = report.findings.map((own) => own.doubts.map(({ name }) => name));
  expect([report.verdict, named]).toEqual([verdict, doubts]);
});

test('integers are lowered for loops that would take too long, and the report has the values', async () => {
  const loops = ['a', 'b', 'c', 'd'].map((i) => `for (var ${i} = 0u; ${i} < params.count; ${i}++) {`);
  const { verdict, entryPoints } = await run(shader(`${loops.join('')} }}}}`));
  expect([verdict, entryPoints[0].given[1]]).toMatchObject(['pass', { name: 'params.count', value: '4' }]);
});

test('every kind of texture is made up, and an entry point that needs more is named', async () => {
  const { verdict, entryPoints } = await run(`
    @group(0) @binding(0) var line: texture_1d<u32>;
    @group(0) @binding(1) var layers: texture_depth_2d_array;
    @group(0) @binding(2) var sky: texture_cube<f32>;
    @group(0) @binding(3) var smooth_: sampler;
    @group(0) @binding(4) var volume: texture_storage_3d<rgba16float, write>;
    @group(0) @binding(5) var video: texture_external;
    @compute @workgroup_size(2, 2, 2) fn paint(@builtin(global_invocation_id) id: vec3u) {
      let shade = f32(textureLoad(line, id.x, 0).x) + textureLoad(layers, id.xy, id.z, 0);
      textureStore(volume, id, shade * textureSampleLevel(sky, smooth_, vec3(1.0), 0));
    }
    @compute @workgroup_size(1) fn play() { _ = textureDimensions(video); }`);
  expect([verdict, ...entryPoints.map(({ leftOut }) => leftOut)]).toEqual([
    'pass',
    undefined,
    'video is a texture_external, which cannot be made up',
  ]);
});

test.each([
  [shader('out[0] = 1;', assume('lenght(out) = 4')), /line 8: .*lenght.* is not one of: .*length\(out\)/],
  [shader('out[0] = 1;', assume('length(out) = 0.5')), /line 8: length\(out\) must be a whole number/],
  [shader('', assume('out')), /line 8: .* must have the form/],
  ['fn helper() {}', /no @compute entry point/],
])('what cannot run is refused: %#', (source, message) => expect(run(source)).rejects.toThrow(message));
