// What passes between `sanitizeProgram` and each thread of the program.
import type { Finding } from '../findings.js';
import type { SanitizerOptions } from '../sanitizer.js';

/** Holds `Settings` as JSON. */
export const SETTINGS_VARIABLE = 'TREFOIL_SANITIZER';

export interface Settings {
  /** Threads report here as they go, since a test runner ends them with no warning. */
  folder: string;
  options: SanitizerOptions;
}

/** It has a byte for each dispatch. */
export const DISPATCHES_FILE = 'dispatches';
export const PROGRESS_FILE = 'progress';

/** Each is in a `.json` file of its own. */
export interface ThreadReport {
  findings: readonly Finding[];
  allowed: readonly Finding[];
  unsupported: readonly string[];
}
