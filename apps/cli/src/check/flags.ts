import type { SearchFlags } from '../jobs.js';
import type { SanitizerFlags } from '../options.js';

export interface CheckFlags extends SearchFlags, SanitizerFlags {
  sanitize?: boolean;
  module?: string;
  wgsl?: string;
  exec?: string;
  device?: number;
  timeout?: number;
  cases?: string[];
  file?: Record<string, string>;
  set?: Record<string, number>;
  save?: string;
  output?: string[];
}
