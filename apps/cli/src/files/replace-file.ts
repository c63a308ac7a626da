// Output is written under a temporary name and renamed, so that a file is the old one or the new one, whole.
import { randomUUID } from 'node:crypto';
import { readdirSync, renameSync, rmSync } from 'node:fs';
import { access, constants, mkdir, readlink, realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import { TrefoilError } from '@trefoil/core';
import { discard } from '../process/discard.js';
import { onInterrupt } from '../process/interrupt.js';
import { hasSupervisor, tellSupervisor } from '../process/supervisor.js';
import { TemporaryFile } from './temporary-file.js';
import { describeWriteError } from './write-errors.js';

/** Linux follows no more. */
const MOST_LINKS = 40;

function cannotWrite(path: string, cause: unknown): TrefoilError {
  return new TrefoilError('invalid-file', describeWriteError(path, cause), { cause });
}

/** Where a chain of links ends, whether or not anything is there. */
async function endOfLinks(start: string): Promise<string> {
  let path = start;
  for (let links = 0; links <= MOST_LINKS; links++) {
    const next = await readlink(path).catch(() => undefined);
    if (next === undefined) return path;
    // Not `join`, which would cancel a linked folder against `..`.
    path = isAbsolute(next) ? next : `${dirname(path)}${sep}${next}`;
  }
  throw new Error('its links go round in a circle');
}

/** A rename would replace a link, ignore a file's permissions and then lose them, so these are looked up first. */
async function locate(path: string): Promise<{ target: string; mode?: number }> {
  const end = await endOfLinks(path);
  const old = await stat(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
  });
  if (old?.isDirectory() || /[\\/]$/.test(end)) throw new Error('it is a folder, not a file');
  if (old && !old.isFile()) throw new Error('it is not a regular file');
  const target = old ? await realpath(path) : join(await realpath(dirname(end)), basename(end));
  if (old) await access(target, constants.W_OK);
  await access(dirname(target), constants.W_OK);
  return { target, mode: old ? old.mode & 0o777 : undefined };
}

export async function checkWritable(path: string): Promise<void> {
  await locate(path).catch((cause: unknown) => {
    throw cannotWrite(path, cause);
  });
}

export async function makeFolder(path: string): Promise<void> {
  try {
    await mkdir(await endOfLinks(path.replace(/(?<=[^\\/:])[\\/]+$/, '')), { recursive: true });
    await access(path, constants.W_OK);
  } catch (cause) {
    throw cannotWrite(path, cause);
  }
}

/** `fill` writes at positions of its choice. The temporary file is made at its first write. */
export async function replaceFileInParts(
  path: string,
  fill: (write: (bytes: Uint8Array, position: number) => Promise<void>) => Promise<void>,
): Promise<void> {
  let file: TemporaryFile | undefined;
  let target = path;
  const open = async (): Promise<TemporaryFile> => {
    if (file) return file;
    const old = await locate(path);
    target = old.target;
    // Beside the target, since a rename cannot cross file systems.
    file = new TemporaryFile(join(dirname(target), `.trefoil-${randomUUID()}.tmp`));
    file.create(old.mode);
    return file;
  };
  const onFile = (action: (file: TemporaryFile) => Promise<void>): Promise<void> =>
    open()
      .then(action)
      .catch((cause: unknown) => {
        throw cannotWrite(path, cause);
      });
  try {
    await fill((bytes, position) => onFile((own) => own.write(bytes, position)));
    await onFile((own) => own.rename(target));
  } finally {
    await file?.dispose();
  }
}

export function replaceFile(path: string, bytes: Uint8Array): Promise<void> {
  return replaceFileInParts(path, (write) => write(bytes, 0));
}

/** Fills a new or empty folder, with everything or with nothing. */
export async function createFolder(path: string, fill: (folder: string) => Promise<void>): Promise<void> {
  await makeFolder(path);
  // Inside it, since the folder itself may be a link, a mount or the working one.
  const temporary = join(path, `.trefoil-${randomUUID()}.tmp`);
  tellSupervisor(temporary);
  const release = onInterrupt(() => hasSupervisor() || discard(temporary));
  try {
    await mkdir(temporary);
    await fill(temporary);
    for (const name of readdirSync(temporary)) renameSync(join(temporary, name), join(path, name));
  } catch (cause) {
    throw cause instanceof TrefoilError ? cause : cannotWrite(path, cause);
  } finally {
    rmSync(temporary, { recursive: true, force: true });
    await release();
  }
}
