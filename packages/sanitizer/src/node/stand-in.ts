// Stands for the npm package "webgpu" in a program that is being sanitized. A thread has one sanitizer.
import { randomUUID } from 'node:crypto';
import { appendFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSanitizer } from '../sanitizer.js';
import {
  DISPATCHES_FILE,
  PROGRESS_FILE,
  SETTINGS_VARIABLE,
  type Settings,
  type ThreadReport,
} from './settings.js';

export { globals } from '../api/globals.js';

/** A new finding is saved at once, and a higher count this often. */
const SAVE_MS = 200;

const { folder, options }: Settings = JSON.parse(process.env[SETTINGS_VARIABLE] as string);
const id = `${Date.now()}-${randomUUID()}`;
const saved = { dispatches: 0, entries: 0, at: 0 };

/** The folder is gone if this process outlives the command that started it. */
function whileWatched(write: () => void): void {
  try {
    write();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  }
}

function replace(name: string, value: object): void {
  whileWatched(() => {
    writeFileSync(join(folder, id), JSON.stringify(value));
    renameSync(join(folder, id), join(folder, name));
  });
}

function save(isLast = false): void {
  const { dispatches, findings, allowed, unsupported } = sanitizer;
  if (dispatches > saved.dispatches) whileWatched(() => appendFileSync(join(folder, DISPATCHES_FILE), '.'));
  saved.dispatches = dispatches;
  const entries = findings.length + allowed.length + unsupported.length;
  if (entries === 0 || (entries === saved.entries && !isLast && performance.now() < saved.at + SAVE_MS))
    return;
  replace(`${id}.json`, { findings, allowed, unsupported } satisfies ThreadReport);
  [saved.entries, saved.at] = [entries, performance.now()];
}

const sanitizer = createSanitizer({
  ...options,
  onChange: save,
  onProgress: (progress) => replace(PROGRESS_FILE, progress),
});
process.on('exit', () => save(true));

export const isMac: boolean = process.platform === 'darwin';

export function create(): GPU {
  return sanitizer.gpu;
}
