import type { PythonOptions } from '@trefoil/oracle/node';
import type { SanitizerFlags } from '../compute/options.js';
import type { SearchFlags } from '../jobs/flags.js';

export interface CheckFlags extends SearchFlags, SanitizerFlags {
  sanitize?: boolean;
  module?: string;
  wgsl?: string;
  exec?: string;
  python?: string;
  cuda?: string;
  launch?: string;
  arrays?: PythonOptions['arrays'];
  against?: string;
  againstLaunch?: string;
  signature?: string;
  atol?: number;
  rtol?: number;
  device?: number;
  timeout?: number;
  cases?: string[];
  file?: Record<string, string>;
  set?: Record<string, number>;
  save?: string;
  output?: string[];
}
