// For Trefoil's own packages. Nothing here carries a compatibility promise.
export { checkChoice, checkFlag, checkInteger, checkOptionNames } from './arguments.js';
export { type BackendLoaders, checkDevice, runOnBackend, runWhereItFits, throwIfAborted } from './backend.js';
export { checkStillThere, copyRange, viewOf } from './elements.js';
export { invalidArgument, tagOf } from './errors.js';
export { wasmOrGpuFirst } from './gpu-start.js';
export { checkLayout } from './image.js';
export { repeatAwaiting, repeatOnCpu, type Timed, timeRuns } from './timing.js';
