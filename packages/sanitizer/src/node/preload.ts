// Runs first in each process and worker of a program that is being sanitized.
import Module, { register } from 'node:module';
import { availableParallelism } from 'node:os';
import { isWebgpu } from './redirect.js';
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
