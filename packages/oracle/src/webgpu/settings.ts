import type { Launcher, LaunchModule } from '../launch/types.js';

export interface SanitizerSettings {
  /** Small cases run on the sanitizer at each. The default is 32, 4 and 128, and an empty list leaves the sanitizer out. */
  subgroupSizes?: readonly (number | 'none')[] | undefined;
  /** Faults that are meant, as for `createSanitizer`. */
  allow?: readonly string[] | undefined;
  /** Gives each race the history of its cell, as for `createSanitizer`. */
  traces?: boolean | undefined;
}

export const SANITIZER_SETTINGS: readonly string[] = ['subgroupSizes', 'allow', 'traces'];

export interface ShaderSettings extends SanitizerSettings {
  /** A launch file's exports, or its function. Without one, the shader has the job's names and directives. */
  launch?: LaunchModule | Launcher | undefined;
}
