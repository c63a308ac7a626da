// A filter's mask, read in step with its values.

import { TrefoilError } from '@trefoil/core';
import { refusal } from '@trefoil/core/internal';
import type { FileArray } from '../files/data-file.js';
import { framed } from '../files/read.js';
import { type ArrayFile, type Chunk, type Place, withArrayFile } from './array-file.js';

export type MaskedChunk<Values> = Chunk<Values> & { mask?: Uint8Array };

function asMask(data: FileArray, { indexOf }: Place): Uint8Array {
  if (data instanceof Uint8Array) return data;
  const mask = new Uint8Array(data.length);
  for (let i = 0; i < data.length; i++) {
    if (Number.isNaN(data[i]))
      throw new TrefoilError('invalid-file', `element ${indexOf(i)} is NaN, which is neither yes nor no`);
    mask[i] = Number(Number(data[i]) !== 0);
  }
  return mask;
}

/** The flags that the reader suggests apply only to the values' file. */
function withMaskRule(cause: unknown): never {
  throw framed(cause, '', '. No flag applies to a mask, which must be a .npy or one column of numbers');
}

/** A flat mask may serve any shape. A transposed one has the right length, but picks the wrong elements. */
function checkShape(mask: readonly number[], values: readonly number[]): void {
  const [own, wanted] = [mask, values].map((shape) => shape.filter((side) => side !== 1));
  if (own.length < 2 || wanted.length < 2 || own.join() === wanted.join()) return;
  throw refusal(
    `the mask's shape is (${mask.join(', ')}), but must be that of the values, (${values.join(', ')})`,
  );
}

function wrongLength(mask: number, values: number): TrefoilError {
  return refusal(`the length of mask is ${mask}, but must be that of values, ${values}`);
}

/** Text has to be read to its end for this. */
async function lengthOf(
  file: ArrayFile,
  current: Chunk<ArrayLike<unknown>>,
  rest: AsyncIterable<Chunk<ArrayLike<unknown>>>,
): Promise<number> {
  if (file.header) return file.header.count;
  let length = current.start + current.values.length;
  for await (const { values } of rest) length += values.length;
  return length;
}

/** Gives `use` the chunks, each with its part of the mask at `path` if there is one. */
export async function withMask<Values extends ArrayLike<unknown>, Result>(
  path: string | undefined,
  file: ArrayFile,
  chunks: AsyncGenerator<Chunk<Values>, void>,
  use: (chunks: AsyncIterable<MaskedChunk<Values>>) => Promise<Result>,
): Promise<Result> {
  if (path === undefined) return use(chunks);
  return withArrayFile(path, { chunkLength: file.chunkLength }, { explain: withMaskRule }, (maskFile) => {
    const [own, wanted] = [maskFile.header, file.header];
    if (own && wanted) checkShape(own.shape, wanted.shape);
    if (own && wanted && own.count !== wanted.count) throw wrongLength(own.count, wanted.count);
    const masks = maskFile.chunks(asMask);
    const paired = async function* (): AsyncGenerator<MaskedChunk<Values>> {
      for (let next = await chunks.next(); !next.done; next = await chunks.next()) {
        const chunk = next.value;
        const mask = (await masks.next()).value as Chunk<Uint8Array>;
        if (mask.values.length !== chunk.values.length || mask.isLast !== chunk.isLast) {
          throw wrongLength(await lengthOf(maskFile, mask, masks), await lengthOf(file, chunk, chunks));
        }
        yield { ...chunk, mask: mask.values };
      }
    };
    return use(paired());
  });
}
