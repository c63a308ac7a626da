// The sanitizer's tests hold this package's arithmetic to Dawn's.
import {
  lineCommentsOf,
  MissingOverride,
  nameOf,
  positionOf,
  runtimeArrayOf,
  Shader,
  sizeOf,
} from '@trefoil/wgsl';
import { expect, test } from 'vitest';

const sized = (count) =>
  new Shader(`const A = 3; const N = ${count}; @group(0) @binding(0) var<storage> a: array<u32, N>;`)
    .resources[0].type.count;

test.each([
  ['(1u + 31u) & ~31u', 32],
  ['2 + 3 * 4 - 5 % 3', 12],
  ['20 - 2 * 3 - 4', 10],
  ['select(1, 2, 7 < 2 * 3 + 4)', 2],
  ['select(1, 2, 1 < 2 && 3 + 4 < 5)', 1],
  ['select(1, 2, false || 3 * 2 - 1 == 5)', 2],
  ['select(1, 2, u32(A < 9) > 0)', 2],
  ['(u32(A < 9) * 8 + 0) >> 1', 4],
  ['vec2 /* two */ <u32>(A).x', 3],
  ['countOneBits(bitcast<u32>(1.0f))', 7],
  ['vec3(4, 5, 6).zy[1] << 1', 10],
])('%s is %i', (count, value) => expect(sized(count)).toBe(value));

test('types are laid out as in the specification', () => {
  const [{ type, group, binding }] = new Shader(`const N = 4; alias Quad = vec4f;
    struct S { a: u32, @align(16) b: f32, c: vec3f, @size(32) d: atomic<i32>, m: mat3x3f, rest: array<Quad> }
    @binding(N - 1) @group(1) var<storage, read_write> s: S;`).resources;
  expect([group, binding, ...type.members.map(({ offset }) => offset)]).toEqual([
    1, 3, 0, 16, 32, 44, 80, 128,
  ]);
  expect([runtimeArrayOf(type), sizeOf(type), nameOf(type.members[5].type)]).toEqual([
    { offset: 128, stride: 16 },
    144,
    'array<vec4<f32>>',
  ]);
});

test('an entry point knows what it reaches, and takes overrides', () => {
  const source = `@id(7) override WIDE: u32; var<private> used: u32; var<private> unused: u32;
    fn inner() { used++; workgroupBarrier(); } @compute @workgroup_size(WIDE, 2) fn main() { inner(); }`;
  const { workgroupSize, variables, builtins } = new Shader(source, { 7: 8 }).entryPoint('main');
  expect([workgroupSize, [...variables].map(({ name }) => name), [...builtins]]).toEqual([
    [8, 2, 1],
    ['used'],
    ['workgroupBarrier'],
  ]);
  expect(() => new Shader(source).entryPoint('main')).toThrow(MissingOverride);
});

test.each([
  ['\nconst a = ;', 2],
  ['const a = b;\nconst b = a;', 2],
  ['\r\n\r\nconst a = missing;', 3],
])('the error in %j has its line', async (text, line) => {
  const source = `${text} const_assert a == 1;`;
  const { span } = await Promise.resolve(source)
    .then((own) => new Shader(own))
    .catch((error) => error);
  expect(positionOf(source, span.start).line).toBe(line);
});

test('block comments nest, and hide line comments', () => {
  expect(lineCommentsOf('/* /* */ // no\n*/ x // yes\r\n// too')).toEqual([
    { text: ' yes', line: 2 },
    { text: ' too', line: 3 },
  ]);
});
