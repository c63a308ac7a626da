// Puts the shaders together from the files in shaders/.
import { linkShader, type Shader, type ShaderPart } from '@trefoil/runtime-webgpu/internal';
import type { Axes } from '../axis.js';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { bytesOf, rowLengthOf, type Task } from '../job.js';
import type { TextureFormats } from './textures.js';
import type { Tile } from './tuning.js';
import { unrolledSource } from './unroll.js';

function texelOf(format: string): string {
  return format.endsWith('uint') ? 'u32' : 'f32';
}

function reader(task: Task, { imageFormat: format }: TextureFormats): ShaderPart {
  if (format) {
    return [
      wgsl.readTexture,
      wgsl.gatherQuad,
      `alias ImageTexel = ${texelOf(format)};`,
      { IMAGE_IS_UNORM: format.endsWith('unorm') },
    ];
  }
  if (rowLengthOf(task) % 4 !== 0) return [wgsl.readWords, wgsl.gatherQuad];
  const type = task.type.toUpperCase();
  // A lane of an f32 quad can be loaded alone.
  const lane = task.type === 'f32' ? 'image[index][lane]' : 'unpack(image[index])[lane]';
  return [
    `alias ImageQuad = Quad${type};`,
    `fn unpack(quad: ImageQuad) -> vec4f { return unpack${type}(quad); }`,
    `fn loadLane(index: u32, lane: i32) -> f32 { return ${lane}; }`,
    wgsl.readQuads,
    wgsl.packing,
  ];
}

function writer(task: Task, { resultFormat: format }: TextureFormats): ShaderPart {
  if (format) {
    const aliases = `alias ResultTexel = ${texelOf(format)};\nalias ResultTexture = texture_storage_2d<${format}, write>;\n`;
    return [wgsl.writeTexture, aliases, { RESULT_IS_UNORM: format.endsWith('unorm') }];
  }
  if (rowLengthOf(task) % 4 !== 0) return wgsl.writeWords;
  const type = task.outputType.toUpperCase();
  return [
    `alias ResultQuad = Quad${type};`,
    `fn pack(values: vec4f) -> ResultQuad { return pack${type}(values); }`,
    wgsl.writeQuads,
    wgsl.packing,
  ];
}

/** Sizes, taps and borders are data, so a shader serves every image of a kind. */
function kindOf({ channels, premultiplies, keepsAlpha, type, outputType }: Task): ShaderPart {
  return {
    CHANNELS: channels,
    PREMULTIPLIES: premultiplies,
    KEEPS_ALPHA: keepsAlpha,
    IMAGE_BITS: 8 * bytesOf(type),
    RESULT_BITS: 8 * bytesOf(outputType),
  };
}

export function fusedShader(task: Task, formats: TextureFormats, axes: Axes, tile: Tile): Shader {
  const shape = {
    HAS_ZERO_BORDER: task.border === 'constant',
    TAPS_X: axes.x.taps.length,
    TAPS_Y: axes.y.taps.length,
    TILE_QUADS: tile.quads,
    TILE_ROWS: tile.rows,
    MARGIN_QUADS: tile.marginQuads,
    RESULT_QUADS: tile.resultQuads,
    ROWS_PER_INVOCATION: tile.rowsPerInvocation,
    QUADS_PER_RUN: tile.quadsPerRun,
  };
  // Otherwise a quad inside the row costs what any other does.
  const hasQuadLoads = !formats.imageFormat && rowLengthOf(task) % 4 === 0 && task.channels < 4;
  return linkShader(
    'convolution: fused',
    tile.shuffles ? wgsl.fusedSubgroup : wgsl.fusedWorkgroup,
    [reader(task, formats), writer(task, formats), kindOf(task), shape],
    unrolledSource(axes, tile, task.channels, hasQuadLoads),
  );
}

export function passShader(
  axis: 'x' | 'y',
  task: Task,
  formats: TextureFormats,
  isWide: boolean,
  workgroupSize: number,
): Shader {
  return linkShader(
    `convolution: along ${axis}`,
    axis === 'y' ? [wgsl.passY, reader(task, formats)] : [wgsl.passX, writer(task, formats)],
    [isWide ? wgsl.sumF64 : wgsl.sumF32, kindOf(task), { WORKGROUP_SIZE: workgroupSize }],
  );
}
