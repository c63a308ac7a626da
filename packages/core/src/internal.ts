// For Trefoil's own packages. Nothing here carries a compatibility promise.

export { unlessAborted } from './abort.js';
export { checkChoice, checkFlag, checkInteger } from './arguments.js';
export { Chooser, type Estimate, estimate, WASM_FROM_ELEMENTS } from './auto.js';
export { type BackendLoaders, checkDevice, checkOptions, isBackendFault, runOnBackend } from './backend.js';
export { copyInto, copyOf, copyRange } from './copy.js';
export { checkNotDetached, checkStillThere, viewOf } from './elements.js';
export { encodingOf } from './encoding.js';
export { inHostMemory, invalidArgument, refusal, tagOf, withMemoryCode } from './errors.js';
export { fromFloat16Bits, roundToFloat16, toFloat16Bits } from './float16.js';
export { checkLayout } from './image.js';
export { MAX_ROWS } from './matrix.js';
export { ARRAY_NAMES, checkOptionNames, type ForeignNames, ifArray, NAN_NAMES, synonyms } from './names.js';
export { once } from './once.js';
export { bufferOf, memoryOf, overlap } from './overlap.js';
export {
  awaited,
  finish,
  guardAgainstDetaching,
  type Pausable,
  runLater,
  runNow,
  stretches,
  throwIfAborted,
  withoutPauses,
} from './pausable.js';
export {
  assumeCores,
  canShareMemory,
  checkWorkers,
  LEAST_THREAD_MS,
  MAX_THREADS,
  nodeModule,
  sharedMs,
  threadLimit,
} from './threads.js';
export { repeat, type Timed, timeCalls, timeRuns } from './timing.js';
export {
  bytesOf,
  carrierOf,
  carrierTypeOf,
  checkSumFits,
  createLike,
  sumTypeOf,
} from './wide.js';
export { noise, onNoise } from './workload.js';
