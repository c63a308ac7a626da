// A .npy, or one column of text as f64, in chunks of a bounded length.
import { refusal } from '@trefoil/core/internal';
import { type Dtype, type NpyHeader, readNpy, readNpyChunks, readNpyHeader } from '@trefoil/formats';
import { type ColumnFlags, type FileArray, isNpyFile } from '../files/data-file.js';
import { namingFile, noteAbout } from '../files/read.js';
import { letSignalsRun } from '../process/interrupt.js';
import { columnOf } from './column.js';
import { cIndexOf, copyNpy, fortranAxesOf, inCOrder } from './fortran.js';
import { type Input, openInput } from './input.js';

/** Work on a chunk of this length is short enough for Ctrl-C to wait for. */
const CHUNK_LENGTH = 2 ** 20;
/** A .npy up to this length is one chunk, so that its result is that of one call of the library. */
const WHOLE_LENGTH = 2 ** 22;

export interface Place {
  /** How many elements came before. */
  start: number;
  isLast: boolean;
  /** Whether this is the only chunk. */
  isWhole: boolean;
  /** The index in the file's array, in C order, of this chunk's element. */
  indexOf(at: number): number;
}

/** `values` is good only until the next chunk is taken. */
export type Chunk<Values> = Place & { values: Values };

export interface ArrayFile {
  dtype: Dtype;
  /** Text shows its length only at its end. */
  header?: NpyHeader;
  /** Of every chunk but the last. */
  chunkLength: number;
  /** The axes of an array whose chunks come in Fortran order. */
  fortranAxes?: readonly number[];
  isOnDisk: boolean;
  /** Can be called once, and gives one chunk at least. `adapt`'s errors name the file too. */
  chunks<Values>(adapt: (data: FileArray, place: Place) => Values): AsyncGenerator<Chunk<Values>, void>;
}

export interface ReadPlan {
  /** Whether the elements may come as they are stored. */
  anyOrder?: boolean;
  /** The progress bar's. Without it there is no bar. */
  label?: string;
  /** Leaves out the reader's notes. */
  quiet?: boolean;
}

type Parts = AsyncGenerator<{ data: FileArray; isLast: boolean }, void>;
type Opened = Omit<ArrayFile, 'chunks' | 'isOnDisk'> & { parts: Parts };

async function* wholeNpy(input: Input): Parts {
  const copies: Uint8Array[] = [];
  await copyNpy(input.chunks, (bytes) => copies.push(new Uint8Array(bytes)));
  yield { data: readNpy(Buffer.concat(copies)).data, isLast: true };
}

async function* npyParts(bytes: AsyncIterable<Uint8Array>, count: number, chunkLength: number): Parts {
  let done = 0;
  for await (const data of readNpyChunks(bytes, { chunkLength })) {
    done += data.length;
    yield { data, isLast: done === count };
  }
}

function openNpy(input: Input, flags: ColumnFlags, { anyOrder, label }: ReadPlan): Opened {
  const header = readNpyHeader(input.head, input.file?.size);
  if (flags.column !== undefined) throw refusal('--column is for text files; a .npy is read whole');
  const { dtype, count } = header;
  const chunkLength = flags.chunkLength ?? (count <= WHOLE_LENGTH ? WHOLE_LENGTH : CHUNK_LENGTH);
  const common = { dtype, header, chunkLength };
  const fortranAxes = fortranAxesOf(header);
  if (fortranAxes && count <= chunkLength) return { ...common, parts: wholeNpy(input) };
  if (!fortranAxes || anyOrder)
    return { ...common, fortranAxes, parts: npyParts(input.chunks, count, chunkLength) };
  const boxLength = Math.min(4 * chunkLength, WHOLE_LENGTH);
  return { ...common, parts: npyParts(inCOrder(input, header, boxLength, label), count, chunkLength) };
}

async function* inEqualParts(pieces: AsyncIterable<Float64Array>, length: number): Parts {
  const data = new Float64Array(length);
  let filled = 0;
  for await (let piece of pieces) {
    while (filled + piece.length > length) {
      data.set(piece.subarray(0, length - filled), filled);
      piece = piece.subarray(length - filled);
      filled = 0;
      yield { data, isLast: false };
    }
    data.set(piece, filled);
    filled += piece.length;
    await letSignalsRun();
  }
  yield { data: data.subarray(0, filled), isLast: true };
}

function openText(path: string, input: Input, flags: ColumnFlags, notes: string[]): Opened {
  const { chunkLength = CHUNK_LENGTH } = flags;
  return {
    dtype: 'float64',
    chunkLength,
    parts: inEqualParts(columnOf(path, input, flags, notes), chunkLength),
  };
}

/** Opens a file, or standard input for `-`, for as long as `use` runs. */
export async function withArrayFile<Result>(
  path: string,
  flags: ColumnFlags,
  plan: ReadPlan,
  use: (file: ArrayFile) => Promise<Result>,
): Promise<Result> {
  const input = await namingFile(path, () => openInput(path, plan.label));
  const notes: string[] = [];
  let opened: Opened | undefined;
  try {
    opened = await namingFile(path, async () =>
      isNpyFile(path, input.head) ? openNpy(input, flags, plan) : openText(path, input, flags, notes),
    );
    const { parts, ...facts } = opened;
    const { fortranAxes } = facts;
    const chunkAt = async <Values>(
      start: number,
      adapt: (data: FileArray, place: Place) => Values,
    ): Promise<[Chunk<Values>, number]> => {
      const { data, isLast } = (await parts.next()).value as { data: FileArray; isLast: boolean };
      const indexOf = (at: number): number => (fortranAxes ? cIndexOf(fortranAxes, start + at) : start + at);
      const place = { start, isLast, isWhole: isLast && start === 0, indexOf };
      return [{ ...place, values: adapt(data, place) }, start + data.length];
    };
    return await use({
      ...facts,
      isOnDisk: input.isOnDisk,
      async *chunks(adapt) {
        for (let start = 0, isDone = false; !isDone; ) {
          const [chunk, end] = await namingFile(path, () => chunkAt(start, adapt));
          [start, isDone] = [end, chunk.isLast];
          if (isDone && !plan.quiet) noteAbout(path, notes);
          yield chunk;
        }
      },
    });
  } finally {
    await opened?.parts.return();
    await input.close();
  }
}
