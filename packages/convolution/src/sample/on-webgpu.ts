// The sample's purpose: one filter through a texture, through workgroup memory, and by the library's kernel.
import { timeRuns } from '@trefoil/core/internal';
import { type Session, TextureUsage, timePass } from '@trefoil/runtime-webgpu';
import {
  COMPUTE_STAGE,
  createDispatch,
  fitWorkgroup,
  getPipeline,
  recordDispatch,
  runSession,
  UNIFORM_USAGE,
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
  taps: GPUBufferBinding;
  image: GPUBuffer;
  result: GPUBuffer;
}

type Parts = Variant['parts'];

async function timePart(
  session: Session,
  name: string,
  encode: (pass: GPUComputePassEncoder) => void,
): Promise<Parts[0]> {
  const repeat =
    (times: number) =>
    (pass: GPUComputePassEncoder): void => {
      for (let run = 0; run < times; run++) encode(pass);
    };
  const { ms, runs } = await timeRuns((times) => timePass(session, repeat(times)), BUDGET_MS);
  return { name, ms, runs };
}

function timeDispatch(
  { session, input }: Bench,
  name: string,
  pipeline: GPUComputePipeline,
  bindings: GPUBindingResource[],
  tile: number[],
): Promise<Parts[0]> {
  const grid = [Math.ceil(input.width / tile[0]), Math.ceil(input.height / tile[1])] as const;
  const dispatch = session.guard(() => createDispatch(session.device, pipeline, bindings, grid));
  return timePart(session, name, (pass) => recordDispatch(pass, dispatch));
}

async function throughTextures(bench: Bench): Promise<Parts> {
  const { session, input, taps, image, result } = bench;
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
      const source = `const AXIS = ${axis};\nconst GROUP = vec2(${group});\n${wgsl.taps}${wgsl.texturePass}`;
      const pipeline = await getPipeline(device, `texture ${name}`, source, TEXTURE_LAYOUT);
      const bindings = session.guard(() => [
        taps,
        textures[i].createView(),
        device.createSampler(),
        textures[i + 1].createView(),
      ]);
      parts.push(await timeDispatch(bench, name, pipeline, bindings, group));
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
  const { session, input, taps, image, result } = bench;
  const buffers = [image, session.buffer('rows', input.data.byteLength), result];
  const parts: Parts = [];
  for (const [i, { name, axis, group, tile }] of PASSES.entries()) {
    const shape = `const AXIS = ${axis};\nconst GROUP = ${group};\nconst SIZE = vec2i(${input.width}, ${input.height});\n`;
    const pipeline = await getPipeline(session.device, `tiled ${name}`, shape + wgsl.taps + wgsl.tiledPass);
    parts.push(
      await timeDispatch(
        bench,
        name,
        pipeline,
        [taps, { buffer: buffers[i] }, { buffer: buffers[i + 1] }],
        tile,
      ),
    );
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
  try {
    return [await timePart(session, 'both passes', (pass) => plan.encode(pass, { image, result }))];
  } finally {
    plan.destroy();
  }
}

const VARIANTS = { texture: throughTextures, 'workgroup memory': throughWorkgroupMemory, tuned: throughPlan };

export function onWebgpu(
  device: GPUDevice,
  input: Input,
  onProgress?: (message: string) => void,
): Promise<Variant[]> {
  return runSession(device, async (session) => {
    const { byteLength } = input.data;
    const bench = {
      session,
      input,
      taps: { buffer: session.buffer('taps', input.taps.byteLength, UNIFORM_USAGE) },
      image: session.buffer('image', byteLength),
      result: session.buffer('result', byteLength),
    };
    await session.upload(bench.taps.buffer, input.taps);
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
