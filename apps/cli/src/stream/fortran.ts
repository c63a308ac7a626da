// A .npy in Fortran order, where indices and a filter's results are in C order.
import { type NpyHeader, readNpyChunks, transposeNpy } from '@trefoil/formats';
import type { ByteChunks } from '../files/read.js';
import { progressBar } from '../show/progress-bar.js';
import { type Input, readAhead, withProgress } from './input.js';
import { readAt, Scratch } from './scratch.js';

const PURPOSE = 'putting its Fortran order into C order';

/** The axes that tell the two orders apart, if the file is stored in the other one. */
export function fortranAxesOf({ fortranOrder, shape, count }: NpyHeader): number[] | undefined {
  const axes = shape.filter((extent) => extent !== 1);
  return fortranOrder && count > 0 && axes.length > 1 ? axes : undefined;
}

/** The C index of the element that is stored at this place. */
export function cIndexOf(axes: readonly number[], stored: number): number {
  let index = 0;
  let rest = stored;
  for (const extent of axes) {
    const outer = Math.floor(rest / extent);
    index = index * extent + (rest - outer * extent);
    rest = outer;
  }
  return index;
}

/** Gives each chunk to `take`, and refuses a file whose length is not what its header says. */
export async function copyNpy(chunks: ByteChunks, take: (bytes: Uint8Array) => void): Promise<void> {
  const passing = async function* (): ByteChunks {
    for await (const chunk of chunks) {
      take(chunk);
      yield chunk;
    }
  };
  for await (const _ of readNpyChunks(passing(), { chunkLength: 2 ** 16 }));
}

/** The file's bytes, with its elements in C order. They pass through a temporary file, and a pipe's through two. */
export async function* inCOrder(
  input: Input,
  header: NpyHeader,
  boxLength: number,
  label: string | undefined,
): ByteChunks {
  const { dataOffset, count, itemBytes } = header;
  const size = dataOffset + count * itemBytes;
  const turned = await Scratch.create(PURPOSE, input.file ? size : 2 * size);
  try {
    const copy = input.file ? undefined : await Scratch.create(PURPOSE);
    try {
      if (copy) await copyNpy(input.chunks, (bytes) => copy.write(bytes));
      const { descriptor } = (copy ?? input.file) as { descriptor: number };
      const show = progressBar('reordering', count * itemBytes);
      const access = {
        read: (target: Uint8Array, offset: number) => readAt(descriptor, target, dataOffset + offset),
        write: (bytes: Uint8Array, offset: number) => turned.write(bytes, dataOffset + offset),
      };
      turned.write(input.head.subarray(0, dataOffset));
      for (const done of transposeNpy(header, access, boxLength)) show(done * itemBytes);
    } finally {
      copy?.close();
    }
    yield* withProgress(readAhead(turned.descriptor), label, size);
  } finally {
    turned.close();
  }
}
