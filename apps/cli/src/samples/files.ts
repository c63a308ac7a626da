// Samples touch no files, so that they also run in a browser. These read and write for them.
import { join } from 'node:path';
import type { Sample, SampleFile, SampleFlags } from '@trefoil/core';
import { noteAbout } from '../files/read.js';
import { replaceFile } from '../files/replace-file.js';
import { readImage } from '../image/read.js';

/** The flags, with each image in the place of its path. */
export async function withImages(
  sample: Sample,
  flags: SampleFlags,
  maxPixels?: number,
): Promise<SampleFlags> {
  const read = { ...flags };
  for (const { name, kind } of sample.flags) {
    const path = flags[name];
    if (kind !== 'image' || typeof path !== 'string') continue;
    const { image, notes } = await readImage(path, { maxPixels });
    noteAbout(path, notes);
    read[name] = image;
  }
  return read;
}

/** Gives how many there were. */
export async function writeSampleFiles(folder: string, files: Iterable<SampleFile>): Promise<number> {
  let count = 0;
  for (const { name, bytes } of files) {
    await replaceFile(join(folder, name), bytes);
    count++;
  }
  return count;
}
