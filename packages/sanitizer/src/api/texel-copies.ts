// The two ends of a copy of texels: a box in a texture, and rows in a run of bytes.
import { GPUTextureUsage } from './constants.js';
import { type Context, named, need, stateOf } from './context.js';
import { Texture } from './texture.js';

/** Where the rows of a box lie in some bytes. */
export interface Rows {
  bytes(): Uint8Array;
  offset: number;
  bytesPerRow: number;
  bytesPerImage: number;
}

export interface Box extends Rows {
  texelBytes: number;
}

export function boxIn(
  context: Context,
  info: GPUTexelCopyTextureInfo,
  usage: 'COPY_SRC' | 'COPY_DST',
  sizes: number[],
): Box {
  const { texture, mipLevel = 0, origin = [] } = info;
  const { format, levels } = stateOf(context, 'the texture', texture, Texture);
  const [x = 0, y = 0, z = 0] = Symbol.iterator in origin ? origin : [origin.x, origin.y, origin.z];
  need(texture.usage & GPUTextureUsage[usage], `${named('the texture', texture)} lacks the usage ${usage}`);
  need(levels[mipLevel], `${named('the texture', texture)} has no mip level ${mipLevel}`);
  const { width, height, depth, data } = levels[mipLevel];
  need(
    x + sizes[0] <= width && y + sizes[1] <= height && z + sizes[2] <= depth,
    `${sizes.join(' × ')} texels from (${x}, ${y}, ${z}) do not fit in ${width} × ${height} × ${depth}`,
  );
  const [bytesPerRow, texelBytes] = [width * format.bytes, format.bytes];
  const offset = (z * height + y) * bytesPerRow + x * texelBytes;
  return {
    bytes: () => new Uint8Array(data.buffer),
    offset,
    bytesPerRow,
    bytesPerImage: height * bytesPerRow,
    texelBytes,
  };
}

/** `take` checks that there are so many bytes from the layout's offset, and gives them. */
export function rowsIn(
  layout: GPUTexelCopyBufferLayout,
  { texelBytes }: Box,
  [width, height, depth]: number[],
  take: (size: number) => () => Uint8Array,
): Rows {
  need(layout.bytesPerRow !== undefined || (height <= 1 && depth <= 1), 'several rows need bytesPerRow');
  need(layout.rowsPerImage !== undefined || depth <= 1, 'several images need rowsPerImage');
  const { bytesPerRow = width * texelBytes, rowsPerImage = height } = layout;
  need(
    bytesPerRow >= width * texelBytes && rowsPerImage >= height,
    'bytesPerRow or rowsPerImage is less than the copy has',
  );
  const bytesPerImage = bytesPerRow * rowsPerImage;
  const size =
    depth * height === 0 ? 0 : (depth - 1) * bytesPerImage + (height - 1) * bytesPerRow + width * texelBytes;
  return { bytes: take(size), offset: 0, bytesPerRow, bytesPerImage };
}

export function copyRows(to: Rows, from: Rows, [width, height, depth]: number[], texelBytes: number): void {
  const [target, source] = [to.bytes(), from.bytes()];
  for (let z = 0; z < depth; z++) {
    for (let y = 0; y < height; y++) {
      const [end, start] = [to, from].map((own) => own.offset + z * own.bytesPerImage + y * own.bytesPerRow);
      target.set(source.subarray(start, start + width * texelBytes), end);
    }
  }
}
