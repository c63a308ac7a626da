// NumPy's .npz: a zip of .npy files. zip.js checks each one's checksum, and stops at the size that the directory gives.

import { messageOf, TrefoilError } from '@trefoil/core';
import { checkInteger, checkOptionNames } from '@trefoil/core/internal';
import type { FileEntry } from '@zip.js/zip.js';
import { advice } from '../advice.js';
import { checkBytes } from '../bytes.js';
import { type Chunks, readStream, takeHead } from '../chunks.js';
import { excerpt } from '../excerpt.js';
import { refuseOtherFormat } from '../identify.js';
import { MAX_NPY_HEADER_BYTES } from '../npy/header.js';
import { type NpyArray, readNpy, readNpyHeader } from '../npy/read.js';
import { listed } from '../table/messages.js';

export interface OpenNpzOptions {
  /** The most that one array may unpack to. */
  maxBytes?: number | undefined;
}

/** One .npy file of the archive. Nothing is unpacked until it is read. */
export interface NpzArray {
  readonly name: string;
  readonly byteLength: number;
  /** The file's bytes, as `readNpyChunks` takes them. */
  chunks(): AsyncGenerator<Uint8Array, void>;
  /** The first bytes, enough for `readNpyHeader`. */
  head(): Promise<Uint8Array>;
  read(): Promise<NpyArray<ArrayBuffer>>;
}

export interface Npz {
  /** As `numpy.load` has them, without ".npy". */
  readonly names: string[];
  /** By default the only one. */
  array(name?: string): NpzArray;
}

export const DEFAULT_MAX_BYTES: number = 2 ** 31;
/** Listing a file takes far more memory than the 46 bytes that it needs in the archive. */
const MOST_FILES = 2 ** 16;

function damaged(cause: unknown): TrefoilError {
  if (cause instanceof TrefoilError) return cause;
  const message = `the zip archive is truncated, damaged or of an unsupported kind (${messageOf(cause)}); copy or save it again`;
  return new TrefoilError('invalid-file', message, { cause });
}

async function listFiles(bytes: Uint8Array): Promise<FileEntry[]> {
  const { Uint8ArrayReader, ZipReader } = await import('@zip.js/zip.js/lib/zip-core-custom.js');
  const reader = new ZipReader(new Uint8ArrayReader(bytes), { useWebWorkers: false, checkCrc32: true });
  const files: FileEntry[] = [];
  for await (const entry of reader.getEntriesGenerator()) {
    if (!entry.directory && files.push(entry) > MOST_FILES)
      throw new TrefoilError(
        'limit-exceeded',
        `the archive holds over ${MOST_FILES} files, the most that are read`,
      );
  }
  return files;
}

async function* unpack(file: FileEntry): Chunks {
  let fail: (cause: unknown) => void = () => {};
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    start(controller) {
      fail = (cause) => controller.error(cause);
    },
  });
  // The stream ends only once the checksum has been compared.
  file
    .getData(writable, { preventClose: true })
    .then(() => writable.close())
    .catch(fail);
  try {
    yield* readStream(readable);
  } catch (cause) {
    throw damaged(cause);
  }
}

function arrayOf(name: string, file: FileEntry, maxBytes: number): NpzArray {
  const byteLength = file.uncompressedSize;
  if (byteLength > maxBytes) {
    throw new TrefoilError(
      'limit-exceeded',
      `the array ${excerpt(name)} unpacks to ${byteLength} bytes, over the limit of ${maxBytes}; if that is right, ${advice.maxBytes}`,
    );
  }
  function head(): Promise<Uint8Array> {
    const chunks = unpack(file);
    return takeHead(chunks, MAX_NPY_HEADER_BYTES).finally(() => chunks.return());
  }
  async function read(): Promise<NpyArray<ArrayBuffer>> {
    // Strings and objects, or a header that belies the size, are refused before the rest is unpacked.
    readNpyHeader(await head(), byteLength);
    const bytes = new Uint8Array(byteLength);
    let filled = 0;
    for await (const chunk of unpack(file)) {
      bytes.set(chunk, filled);
      filled += chunk.length;
    }
    return readNpy(bytes.subarray(0, filled));
  }
  return { name, byteLength, chunks: () => unpack(file), head, read };
}

export async function openNpz(bytes: Uint8Array, options: OpenNpzOptions = {}): Promise<Npz> {
  checkOptionNames(options, ['maxBytes']);
  const maxBytes = checkInteger(
    'maxBytes',
    options.maxBytes ?? DEFAULT_MAX_BYTES,
    0,
    Number.MAX_SAFE_INTEGER,
  );
  refuseOtherFormat(checkBytes('bytes', bytes), 'a .npz archive', 'zip');
  const files = await listFiles(bytes).catch((cause: unknown) => Promise.reject(damaged(cause)));
  const arrays = new Map(
    files
      .filter(({ filename }) => filename.endsWith('.npy'))
      .map((file) => [file.filename.slice(0, -4), file]),
  );
  const names = [...arrays.keys()];
  if (names.length === 0) {
    const held = listed(files, ({ filename }) => excerpt(filename));
    throw new TrefoilError(
      'invalid-file',
      held
        ? `the file is a zip archive of ${held}, with no .npy array; unpack it first`
        : 'the archive holds no arrays',
    );
  }
  return {
    names,
    array(given) {
      if (given === undefined && names.length > 1) {
        const message = `the archive holds the arrays ${listed(names, excerpt)}; to choose one, ${advice.array}`;
        throw new TrefoilError('ambiguous-file', message);
      }
      const name = given ?? names[0];
      const file = arrays.get(name);
      if (file) return arrayOf(name, file, maxBytes);
      const message = `the archive has no array ${excerpt(String(name))}, only ${listed(names, excerpt)}`;
      throw new TrefoilError('invalid-argument', message);
    },
  };
}
