import type { PixelType } from '@trefoil/core';
import { checkChoice, invalidArgument } from '@trefoil/core/internal';

import type { Task } from '../job.js';

/** Formats that every device can write from a shader. Only `rgba16float` loses anything. */
export const RESULT_FORMATS = [
  'r32float',
  'rg32float',
  'rgba32float',
  'rgba8unorm',
  'rgba8uint',
  'rgba16uint',
  'rgba16float',
] as const;
export const IMAGE_FORMATS = [
  ...RESULT_FORMATS,
  'r8unorm',
  'rg8unorm',
  'bgra8unorm',
  'r8uint',
  'rg8uint',
  'r16uint',
  'rg16uint',
  'r16float',
  'rg16float',
] as const;

export interface TextureFormats {
  /** Makes `image` a texture of this format. A unorm holds levels from 0 to 255. */
  imageFormat?: (typeof IMAGE_FORMATS)[number];
  /** Makes `result` a texture of this format. */
  resultFormat?: (typeof RESULT_FORMATS)[number];
}

function channelsOf(format: string): number {
  return format.search(/\d/);
}

/** Undefined for a plan on buffers alone. */
export function impliedChannels({ imageFormat, resultFormat }: TextureFormats): number | undefined {
  if (imageFormat !== undefined) return channelsOf(checkChoice('imageFormat', imageFormat, IMAGE_FORMATS));
  if (resultFormat !== undefined)
    return channelsOf(checkChoice('resultFormat', resultFormat, RESULT_FORMATS));
  return undefined;
}

function checkFormat(
  name: string,
  format: string | undefined,
  known: readonly string[],
  type: PixelType,
  channels: number,
): void {
  if (format === undefined) return;
  const formatType = checkChoice(name, format, known).endsWith('float')
    ? 'f32'
    : format.includes('16')
      ? 'u16'
      : 'u8';
  if (formatType !== type || channelsOf(format) !== channels) {
    throw invalidArgument(
      name,
      format,
      `a format of type ${type} with ${channels} channel${channels > 1 ? 's' : ''}`,
    );
  }
}

export function checkFormats(
  { type, outputType, channels }: Task,
  { imageFormat, resultFormat }: TextureFormats,
): TextureFormats {
  checkFormat('imageFormat', imageFormat, IMAGE_FORMATS, type, channels);
  checkFormat('resultFormat', resultFormat, RESULT_FORMATS, outputType, channels);
  return { imageFormat, resultFormat };
}
