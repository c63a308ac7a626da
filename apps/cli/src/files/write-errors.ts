import { constants } from 'node:os';

const CAUSES: Readonly<Record<string, string | undefined>> = {
  ENOENT: 'its folder does not exist',
  ENOTDIR: 'its folder does not exist',
  EEXIST: 'it is a file, not a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'its disk is read-only',
  ENOSPC: 'the disk is full',
  EFBIG: 'it would be over the limit on the size of a file',
  ENAMETOOLONG: 'its name is too long',
};

export function describeWriteError(name: string, cause: unknown): string {
  const { code = '', errno = 0, message } = cause as NodeJS.ErrnoException;
  // Node.js has no code for this one.
  const why = -errno === constants.errno.EDQUOT ? 'the disk quota is used up' : CAUSES[code];
  return `${name}: cannot be written: ${why ?? message}`;
}
