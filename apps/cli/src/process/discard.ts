// Deleting thousands of files, or gigabytes, takes seconds. Another process does that, so that Ctrl-C need not wait.
import { spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A smaller file is freed in a few milliseconds. */
export const SLOW_TO_FREE_BYTES: number = 2 ** 26;
const PATIENCE_MS = 30;

/**
 * Whoever closes a deleted file last waits while it is freed. An idle process holds the file until this one ends,
 * or calls the function that this gives.
 */
export function holdOpen(descriptor: number): () => void {
  if (process.platform === 'win32') return () => {};
  const holder = spawn('cat', { stdio: ['pipe', 'ignore', 'ignore', descriptor], detached: true, cwd: '/' });
  // Without it, the end is only slower.
  holder.on('error', () => {});
  holder.unref();
  return () => holder.stdin?.destroy();
}

/** Into the folder for temporary files, if that is on the same disk. */
function movedAway(path: string): string {
  const away = join(tmpdir(), `trefoil-${randomUUID()}.tmp`);
  try {
    renameSync(path, away);
    return away;
  } catch {
    return path;
  }
}

/** Removes a temporary file or folder. What takes long is finished after this process has ended. */
export function discard(path: string): void {
  if (!existsSync(path)) return;
  const { error, signal } = spawnSync('rm', ['-rf', '--', path], { timeout: PATIENCE_MS, stdio: 'ignore' });
  if (error && !signal) rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  else if (existsSync(path))
    spawn('rm', ['-rf', '--', movedAway(path)], { stdio: 'ignore', detached: true }).unref();
}
