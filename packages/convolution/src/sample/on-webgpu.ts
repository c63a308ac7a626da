// The sample's purpose: one filter through a texture, through workgroup memory, and by the library's kernel.
import { timeRuns } from '@trefoil/core/internal';
import { captureGraph, type Plan, type Session, TextureUsage, timePass } from '@trefoil/runtime-webgpu';
import {
  buffersOf,
  COMPUTE_STAGE,
  fitWorkgroup,
  linkShader,
  ownRecipe,
  type Recipe,
  runSession,
  type Shader,
  type Spec,
  type Step,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/sample-wgsl.js';
import { createConvolvePlan } from '../webgpu/index.js';
import type { Input } from './input.js';
import { BUDGET_MS, type Variant } from './variant.js';

/** The CUDA samples' shapes: a tiled pass's workgroup, and the pixels that it makes. */
const PASSES = [
  { name: 'rows', axis: 'vec2i(1, 0)', group: 'vec2i(16, 4)', tile: [128, 4] },
  { name: 'columns', axis: 'vec2i(0, 1)', group: 'vec2i(16, 8)', tile: [16, 64] },
];
const [TEXTURE_GROUP_WIDTH, TEXTURE_GROUP_HEIGHT] = [16, 12];

/** The automatic layout would ask for a filterable texture, and so for `float32-filterable`. */
const TEXTURE_LAYOUT: GPUBindGroupLayoutEntry[] = (
  [
    { buffer: {} },
    { texture: { sampleType: 'unfilterable-float' } },
    { sampler: { type: 'non-filtering' } },
    { storageTexture: { format: 'r32float' } },
  ] as const
).map((kind, binding) => ({ binding, visibility: COMPUTE_STAGE, ...kind }));

interface Bench {
  session: Session;
  input: Input;
  image: GPUBuffer;
  result: GPUBuffer;
}

type Parts = Variant['parts'];

/** Destroys the plan. */
async function timePlan<Targets>(
  session: Session,
  name: string,
  plan: Plan<Targets>,
  targets: Targets,
): Promise<Parts[0]> {
  const graph = session.guard(() => captureGraph((pass) => plan.encode(pass, targets)));
  const { ms, runs } = await timeRuns(
    (times) => timePass(session, (pass) => graph.replay(pass, times)),
    BUDGET_MS,
  ).finally(plan.destroy);
  return { name, ms, runs };
}

/** Runs one pass as a plan of its own, from `image` into `result`. */
async function timePassOf(
  { session, input }: Bench,
  name: string,
  shader: Shader,
  tile: number[],
  targets: Record<'image' | 'result', GPUBuffer | GPUTexture>,
): Promise<Parts[0]> {
  const { width, height, data } = input;
  const texture = 'createView' in targets.image && { format: 'r32float', width, height };
  const [image, result] = ['image', 'result'].map(
    (label) => ({ label, size: data.byteLength, ...texture }) as Spec,
  );
  const taps = { ...buffersOf({ taps: input.taps }).taps, size: 80, isUniform: true };
  const step: Step = {
    shader,
    bindings: { taps, image, result, nearest: texture && { sampler: {} } },
    workgroups: [Math.ceil(width / tile[0]), Math.ceil(height / tile[1])],
  };
  const recipe: Recipe = { inputs: { image }, outputs: { result }, steps: [step] };
  return timePlan(
    session,
    name,
    (await ownRecipe<typeof targets>(session.device, name, recipe)).plan,
    targets,
  );
}

async function throughTextures(bench: Bench): Promise<Parts> {
  const { session, input, image, result } = bench;
  const { device } = session;
  const size = [input.width, input.height];
  const bytesPerRow = 4 * input.width;
  const usage =
    TextureUsage.TEXTURE_BINDING |
    TextureUsage.STORAGE_BINDING |
    TextureUsage.COPY_SRC |
    TextureUsage.COPY_DST;
  const textures = ['image', 'rows', 'result'].map((label) =>
    session.guard(() => device.createTexture({ label, size, format: 'r32float', usage })),
  );
  try {
    session.submit('to texture', (encoder) =>
      encoder.copyBufferToTexture({ buffer: image, bytesPerRow }, { texture: textures[0] }, size),
    );
    const parts: Parts = [];
    const invocations = fitWorkgroup(device, TEXTURE_GROUP_WIDTH * TEXTURE_GROUP_HEIGHT);
    const group = [TEXTURE_GROUP_WIDTH, invocations / TEXTURE_GROUP_WIDTH];
    for (const [i, { name, axis }] of PASSES.entries()) {
      const shader = linkShader(
        `texture ${name}`,
        wgsl.texturePass,
        `const AXIS = ${axis};\nconst GROUP = vec2(${group});`,
      );
      const targets = { image: textures[i], result: textures[i + 1] };
      parts.push(await timePassOf(bench, name, { ...shader, entries: TEXTURE_LAYOUT }, group, targets));
    }
    session.submit('from texture', (encoder) =>
      encoder.copyTextureToBuffer({ texture: textures[2] }, { buffer: result, bytesPerRow }, size),
    );
    return parts;
  } finally {
    for (const texture of textures) texture.destroy();
  }
}

async function throughWorkgroupMemory(bench: Bench): Promise<Parts> {
  const { session, input, image, result } = bench;
  const buffers = [image, session.buffer('rows', input.data.byteLength), result];
  const parts: Parts = [];
  for (const [i, { name, axis, group, tile }] of PASSES.entries()) {
    const shape = `const AXIS = ${axis};\nconst GROUP = ${group};\nconst SIZE = vec2i(${input.width}, ${input.height});\n`;
    const shader = linkShader(`tiled ${name}`, wgsl.tiledPass, shape);
    parts.push(await timePassOf(bench, name, shader, tile, { image: buffers[i], result: buffers[i + 1] }));
  }
  return parts;
}

async function throughPlan({ session, input, image, result }: Bench): Promise<Parts> {
  const { width, height, taps } = input;
  const plan = await createConvolvePlan(session.device, {
    type: 'f32',
    width,
    height,
    kernelX: taps,
    kernelY: taps,
  });
  return [await timePlan(session, 'both passes', plan, { image, result })];
}

const VARIANTS = { texture: throughTextures, 'workgroup memory': throughWorkgroupMemory, tuned: throughPlan };

export function onWebgpu(
  device: GPUDevice,
  input: Input,
  onProgress?: (message: string) => void,
): Promise<Variant[]> {
  return runSession(device, async (session) => {
    const { byteLength } = input.data;
    const [image, result] = ['image', 'result'].map((name) => session.buffer(name, byteLength));
    const bench = { session, input, image, result };
    await session.upload(bench.image, input.data);

    const variants: Variant[] = [];
    for (const [name, run] of Object.entries(VARIANTS)) {
      onProgress?.(`convolutionTexture: the ${name} kernel`);
      // The last variant's right pixels would hide a kernel that wrote nothing.
      session.submit('clear', (encoder) => encoder.clearBuffer(bench.result));
      const parts = await run(bench);
      variants.push({ name, parts, result: new Float32Array(await session.read(bench.result, byteLength)) });
    }
    return variants;
  });
}
