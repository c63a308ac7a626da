// An error on stdout or stderr must not end the command, which may have a file yet to write.
import { fstatSync, writeFileSync } from 'node:fs';
import { describeWriteError } from '../files/write-errors.js';
import { note } from '../show/output.js';

/** A reader such as `head` may leave early. */
const READER_LEFT = ['EPIPE', 'ECONNRESET'];
/** As for any output that cannot be written. exit.ts has the statuses, but is slow to load. */
const BAD_OUTPUT = 2;

/** Node.js takes a short write to a file for a whole one, so a disk that fills up would cut the output in silence. */
function writeWhole(chunk: Uint8Array, _: unknown, done: (error?: Error) => void): void {
  let failure: Error | undefined;
  try {
    writeFileSync(1, chunk);
  } catch (error) {
    failure = error as Error;
  }
  done(failure);
}

export function guardStandardStreams(): void {
  const { stdout, stderr } = process;
  // There is nowhere left to tell of it.
  stderr.on('error', () => {});
  // Without `bigint`, a pipe's type stays in an array that Node.js shares with `realpathSync`, and imports stop following links.
  if (fstatSync(1, { bigint: true }).isFile()) stdout._write = writeWhole;
  let isLost = false;
  stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (isLost || READER_LEFT.includes(error.code ?? '')) return;
    isLost = true;
    note(describeWriteError('standard output', error));
    process.once('exit', (status) => {
      process.exitCode = Math.max(status, BAD_OUTPUT);
    });
  });
}
