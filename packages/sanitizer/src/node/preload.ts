// Runs first in each process and worker of a program that is being sanitized.
import Module, { register, syncBuiltinESMExports } from 'node:module';
import { availableParallelism } from 'node:os';
import threads, { type WorkerOptions } from 'node:worker_threads';
import { isWebgpu } from './redirect.js';
import { SETTINGS_VARIABLE } from './settings.js';
import * as standIn from './stand-in.js';

register('./redirect.js', import.meta.url);

// That hook does not see `require`.
const loader = Module as unknown as { _load(specifier: string, ...rest: unknown[]): unknown };
const load = loader._load;
loader._load = function (specifier, ...rest) {
  return isWebgpu(specifier) ? standIn : load.call(this, specifier, ...rest);
};

Object.assign(globalThis, standIn.globals);
// Node.js 20 has no navigator, and a library that finds one expects these of it.
(globalThis as { navigator?: object }).navigator ??= {
  hardwareConcurrency: availableParallelism(),
  language: 'en-US',
  platform: process.platform,
  userAgent: `Node.js/${Number.parseInt(process.versions.node, 10)}`,
};
Object.assign(navigator, { gpu: standIn.create() });

// Node.js preloads no module for a worker that is given as text, or that has an environment of its own.
const OWN_URL = JSON.stringify(import.meta.url);
const PRELUDE = `process.getBuiltinModule('node:module').createRequire(${OWN_URL})('./preload.js');`;
const inherited = {
  NODE_OPTIONS: process.env.NODE_OPTIONS,
  [SETTINGS_VARIABLE]: process.env[SETTINGS_VARIABLE],
};
threads.Worker = class Worker extends threads.Worker {
  constructor(source: string | URL, options: WorkerOptions = {}) {
    super(
      options.eval
        ? String(source).replace(/^(\s*(['"])use strict\2)?/, (strict) => `${strict};${PRELUDE}`)
        : source,
      typeof options.env === 'object' ? { ...options, env: { ...inherited, ...options.env } } : options,
    );
  }
};
syncBuiltinESMExports();
