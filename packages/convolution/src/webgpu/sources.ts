// Puts the shaders together from the files in shaders/.
import { constants, f64Source, u64Source } from '@trefoil/runtime-webgpu/internal';
import type { Axes } from '../axis.js';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { bytesOf, rowLengthOf, type Task } from '../job.js';
import type { TextureFormats } from './textures.js';
import type { Tile } from './tuning.js';
import { unrolledSource } from './unroll.js';

function texelOf(format: string): string {
  return format.endsWith('uint') ? 'u32' : 'f32';
}

function readSource(task: Task, { imageFormat: format }: TextureFormats): string {
  if (format) {
    return `${constants({ IMAGE_IS_UNORM: format.endsWith('unorm') })}alias ImageTexel = ${texelOf(format)};\n${wgsl.readTexture}${wgsl.gatherQuad}`;
  }
  if (rowLengthOf(task) % 4 !== 0) return wgsl.readWords + wgsl.gatherQuad;
  const type = task.type.toUpperCase();
  // A lane of an f32 quad can be loaded alone.
  const lane = task.type === 'f32' ? 'image[index][lane]' : 'unpack(image[index])[lane]';
  return [
    `alias ImageQuad = Quad${type};`,
    `fn unpack(quad: ImageQuad) -> vec4f { return unpack${type}(quad); }`,
    `fn loadLane(index: u32, lane: i32) -> f32 { return ${lane}; }`,
    wgsl.readQuads,
  ].join('\n');
}

function writeSource(task: Task, { resultFormat: format }: TextureFormats): string {
  if (format) {
    const aliases = `alias ResultTexel = ${texelOf(format)};\nalias ResultTexture = texture_storage_2d<${format}, write>;\n`;
    return constants({ RESULT_IS_UNORM: format.endsWith('unorm') }) + aliases + wgsl.writeTexture;
  }
  if (rowLengthOf(task) % 4 !== 0) return wgsl.writeWords;
  const type = task.outputType.toUpperCase();
  return `alias ResultQuad = Quad${type};\nfn pack(values: vec4f) -> ResultQuad { return pack${type}(values); }\n${wgsl.writeQuads}`;
}

/** Sizes, taps and borders are data, so a shader serves every image of a kind. */
function commonSource({ channels, premultiplies, type, outputType }: Task): string {
  const kind = {
    CHANNELS: channels,
    PREMULTIPLIES: premultiplies,
    IMAGE_BITS: 8 * bytesOf(type),
    RESULT_BITS: 8 * bytesOf(outputType),
  };
  return [constants(kind), wgsl.step, wgsl.packing].join('\n');
}

export function fusedSource(task: Task, formats: TextureFormats, axes: Axes, tile: Tile): string {
  const shape = constants({
    HAS_ZERO_BORDER: task.border === 'constant',
    TAPS_X: axes.x.taps.length,
    TAPS_Y: axes.y.taps.length,
    TILE_QUADS: tile.quads,
    TILE_ROWS: tile.rows,
    MARGIN_QUADS: tile.marginQuads,
    RESULT_QUADS: tile.resultQuads,
    ROWS_PER_INVOCATION: tile.rowsPerInvocation,
    QUADS_PER_RUN: tile.quadsPerRun,
  });
  // Otherwise a quad inside the row costs what any other does.
  const hasQuadLoads = !formats.imageFormat && rowLengthOf(task) % 4 === 0 && task.channels < 4;
  const parts = [
    readSource(task, formats),
    writeSource(task, formats),
    wgsl.fused,
    tile.shuffles ? wgsl.fusedSubgroup : wgsl.fusedWorkgroup,
    unrolledSource(axes, tile, task.channels, hasQuadLoads),
  ];
  return [tile.shuffles ? 'enable subgroups;' : '', commonSource(task), shape, ...parts].join('\n');
}

export function passSource(
  axis: 'x' | 'y',
  task: Task,
  formats: TextureFormats,
  isWide: boolean,
  workgroupSize: number,
): string {
  return [
    commonSource(task),
    constants({ WORKGROUP_SIZE: workgroupSize }),
    ...(isWide ? [u64Source, f64Source, wgsl.sumF64] : [wgsl.sumF32]),
    ...(axis === 'y' ? [readSource(task, formats), wgsl.passY] : [writeSource(task, formats), wgsl.passX]),
    wgsl.pass,
  ].join('\n');
}
