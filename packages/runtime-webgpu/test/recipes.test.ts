import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getDevice, Session } from '@trefoil/runtime-webgpu';
import { buffersOf, linkShader, ownRecipe, stepsOf } from '@trefoil/runtime-webgpu/internal';
import { describe, expect, onTestFinished, test } from 'vitest';
import { embedShaders } from '../../../scripts/embed-shaders.js';
import { hasWebgpu } from '../../../test-support/backends.js';

const ADD = `// Imports u64.
// Needs WIDTH.
struct Parameters { count: u32, scale: f32, terms: vec2u }
@group(0) @binding(2) var<uniform> parameters: Parameters;
@group(0) @binding(0) var<storage, read_write> y: array<u32>;
@group(0) @binding(1) var<storage> x: array<u32>;
override TIMES: u32;
@compute @workgroup_size(WIDTH) fn main(@builtin(local_invocation_index) i: u32) {
  const FIRST = 0u;
  if (i < parameters.count) { y[i] = TIMES * x[i] + u32(parameters.scale) * add64(parameters.terms, vec2u())[FIRST]; }
}`;

function embed(text) {
  const folder = mkdtempSync(join(tmpdir(), 'trefoil-shaders-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'add.wgsl'), text);
  return embedShaders(folder);
}

test.each([
  ['// Needs WIDTH.', '', /add.wgsl uses WIDTH, but neither imports nor needs it/],
  ['Imports u64', 'Imports grid', /uses add64, but neither.*\n.*imports grid, which gives it nothing/],
  ['Needs WIDTH', 'Needs WIDTH, HEIGHT', /needs HEIGHT, but does not use it/],
  ['x[i]', 'z[i]', /uses z, but/],
])('the build refuses a shader with %s changed to %s', (from, to, message) =>
  expect(embed(ADD.replace(from, to))).rejects.toThrow(message),
);

describe.skipIf(!hasWebgpu)('a recipe', () => {
  /** y = 2 x + 3 × 5 */
  async function addRecipe(changes = {}) {
    const [, definition] = await embed(ADD);
    const { u64 } = await import('@trefoil/runtime-webgpu/internal');
    const file = new Function('u64', definition.replace(/^.*?=/, 'return'))(u64);
    const { x, y } = buffersOf({ x: 16, y: 16 });
    const parameters = { count: { start: 0, count: 4 }, scale: 3, terms: [5, 7] };
    const shader = linkShader('add', file, { WIDTH: 4, TIMES: 2 });
    return {
      inputs: { x },
      outputs: { y },
      steps: [{ shader, parameters, bindings: { x, y }, workgroups: [1], ...changes }],
    };
  }

  async function run(recipe, count) {
    const device = await getDevice();
    const { plan } = await ownRecipe(device, 'add', recipe);
    return Session.run(device, async (session) => {
      const buffers = Object.fromEntries(['x', 'y', 'count'].map((name) => [name, session.buffer(name, 16)]));
      await session.upload(buffers.x, Uint32Array.of(1, 2, 3, 4));
      await session.upload(buffers.y, new Uint32Array(4));
      await session.upload(buffers.count, Uint32Array.of(count ?? 0));
      session.submit('add', (encoder) => plan.encode(encoder, { ...buffers, count: count && buffers.count }));
      return [...new Uint32Array(await session.read(buffers.y, 16))];
    });
  }

  test('binds buffers, parameters and overrides by name', async () =>
    expect(await run(await addRecipe())).toEqual([17, 19, 21, 23]));

  test('is a step of another, and takes its count from a buffer', async () => {
    const inner = await addRecipe();
    const { x, between, y } = buffersOf({ x: 16, between: 16, y: 16 });
    const steps = [...stepsOf(inner, { x, y: between }), ...stepsOf(inner, { x: between, y })];
    expect(await run({ inputs: { x }, outputs: { y }, steps }, 3)).toEqual([49, 53, 57, 0]);
    expect(() => stepsOf(inner, { z: x })).toThrow('has no z');
  });

  test.each([
    [{ parameters: { size: 4 } }, 'the shader "add" has no parameter size'],
    [{ bindings: buffersOf({ z: 16 }) }, 'the shader "add" has no binding z'],
    [{ bindings: buffersOf({ x: 16 }) }, 'WebGPU refused'],
  ])('with a wrong name is refused', async (changes, message) =>
    expect(run(await addRecipe(changes))).rejects.toThrow(message),
  );

  test('is freed as a plan by `using`', async () => {
    const { plan } = await ownRecipe(await getDevice(), 'add', await addRecipe());
    expect(plan.bytes).toEqual({ x: 16, y: 16 });
    plan[Symbol.dispose]();
    expect(() => plan.encode()).toThrow('this add plan was destroyed');
  });
});
