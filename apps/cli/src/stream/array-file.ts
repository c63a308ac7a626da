// An array, or one column of text, in chunks of a bounded length.
import { isBigIntArray } from '@trefoil/core';
import {
  type Dtype,
  type ExactColumn,
  type NpyHeader,
  readNpy,
  readNpyChunks,
  readNpyHeader,
} from '@trefoil/formats';
import type { ColumnFlags, FileArray } from '../files/data-file.js';
import { namingFile, noteAbout } from '../files/read.js';
import { letSignalsRun } from '../process/interrupt.js';
import { columnOf, dtypeOfColumn } from './column.js';
import { cIndexOf, copyNpy, fortranAxesOf, inCOrder } from './fortran.js';
import type { Input } from './input.js';
import { openSource } from './source.js';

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
  /** In text, each element's line. */
  lines?: Float64Array;
  /** For 64-bit integers of text under --skip-nan: 1 where the element is missing, and stands as 0. */
  gaps?: Uint8Array;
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
  /** Whether missing values are left out: the flag says so, or an image's no-data value. */
  skipsNaN: boolean;
  /** The `gaps` of the chunks so far. */
  gapCount: number;
  /** Can be called once, and gives one chunk at least. `adapt`'s errors name the file too. */
  chunks<Values = FileArray>(
    adapt?: (data: FileArray, place: Place) => Values,
  ): AsyncGenerator<Chunk<Values>, void>;
}

export interface ReadPlan {
  /** Whether the elements may come as they are stored. */
  anyOrder?: boolean;
  /** The progress bar's. Without it there is no bar. */
  label?: string;
  /** Leaves out the reader's notes. */
  quiet?: boolean;
  /** Throws an error of the reader's again, with more words. */
  explain?: (cause: unknown) => never;
}

type Part = Pick<Place, 'isLast' | 'lines' | 'gaps'> & { data: FileArray };
type Parts = AsyncGenerator<Part, void>;
type Opened = Pick<ArrayFile, 'dtype' | 'header' | 'chunkLength' | 'fortranAxes'> & { parts: Parts };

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

async function* inEqualParts(
  first: ExactColumn,
  rest: AsyncGenerator<ExactColumn, void>,
  length: number,
  skipsNaN: boolean | undefined,
): Parts {
  const data: FileArray = Reflect.construct(first.values.constructor, [length]);
  const lines = new Float64Array(length);
  const gaps = skipsNaN && isBigIntArray(data) ? new Uint8Array(length) : undefined;
  let filled = 0;
  try {
    for (let piece: ExactColumn | undefined = first; piece; piece = (await rest.next()).value ?? undefined) {
      for (let start = 0; start < piece.values.length; ) {
        if (filled === length) {
          yield { data, lines, gaps, isLast: false };
          gaps?.fill(0);
          filled = 0;
        }
        const end = Math.min(piece.values.length, start + length - filled);
        data.set(piece.values.subarray(start, end) as never, filled);
        lines.set(piece.lines.subarray(start, end), filled);
        if (piece.gaps) gaps?.set(piece.gaps.subarray(start, end), filled);
        [filled, start] = [filled + end - start, end];
      }
      await letSignalsRun();
    }
  } finally {
    await rest.return();
  }
  yield { data: data.subarray(0, filled), lines, gaps: gaps?.subarray(0, filled), isLast: true };
}

/** The first piece settles the type. */
async function openText(path: string, input: Input, flags: ColumnFlags, notes: string[]): Promise<Opened> {
  const { chunkLength = CHUNK_LENGTH } = flags;
  const pieces = columnOf(path, input, flags, notes);
  const first = (await pieces.next()).value as ExactColumn;
  return {
    dtype: dtypeOfColumn(first),
    chunkLength,
    parts: inEqualParts(first, pieces, chunkLength, flags.skipNan),
  };
}

/** Opens a file, or standard input for `-`, for as long as `use` runs. */
export async function withArrayFile<Result>(
  path: string,
  flags: ColumnFlags,
  plan: ReadPlan,
  use: (file: ArrayFile) => Promise<Result>,
): Promise<Result> {
  const source = await namingFile(path, () => openSource(path, flags, plan.label));
  const { notes, isOnDisk } = source;
  let opened: Opened | undefined;
  try {
    opened = await namingFile(path, async () =>
      source.isArray ? openNpy(source, flags, plan) : openText(path, source, flags, notes),
    ).catch(plan.explain);
    const { parts, ...facts } = opened;
    const { fortranAxes } = facts;
    const chunkAt = async <Values>(
      start: number,
      adapt: (data: FileArray, place: Place) => Values,
    ): Promise<[Chunk<Values>, number]> => {
      const { data, ...part } = (await parts.next()).value as Part;
      const indexOf = (at: number): number => (fortranAxes ? cIndexOf(fortranAxes, start + at) : start + at);
      const place = { ...part, start, isWhole: part.isLast && start === 0, indexOf };
      file.gapCount += part.gaps?.reduce((count, gap) => count + gap, 0) ?? 0;
      return [{ ...place, values: adapt(data, place) }, start + data.length];
    };
    const file: ArrayFile = {
      ...facts,
      isOnDisk,
      skipsNaN: Boolean(flags.skipNan || source.marksNoData),
      gapCount: 0,
      async *chunks<Values>(adapt = (data: FileArray, _: Place): Values => data as Values) {
        for (let start = 0, isDone = false; !isDone; ) {
          const [chunk, end] = await namingFile(path, () => chunkAt(start, adapt)).catch(plan.explain);
          [start, isDone] = [end, chunk.isLast];
          if (isDone && !plan.quiet) noteAbout(path, notes);
          yield chunk;
        }
      },
    };
    return await use(file);
  } finally {
    await opened?.parts.return();
    await source.close();
  }
}
