// For Trefoil's own packages. Nothing here carries a compatibility promise.
export { unlessAborted } from './abort.js';
export { isSoftwareDevice } from './adapters.js';
export { deviceFor } from './device.js';
export {
  type BufferRange,
  createDispatch,
  type Dispatch,
  inComputePass,
  recordDispatch,
  storageRange,
  workgroupGrid,
} from './encoding.js';
export { checkBindingSize, checkBufferSize, fitWorkgroup, maxBindingBytes } from './limits.js';
export { type Allocate, ownBuffers } from './own-buffers.js';
export { perDevice } from './per-device.js';
export { getPipeline } from './pipelines.js';
export { checkReadBack, dataViewOf, type ReadBack } from './read-back.js';
export {
  bindInSession,
  type CompiledRecipe,
  compileRecipe,
  leaseBuffers,
  prepareRecipe,
  type Recipe,
  type Recorder,
  type Shader,
  type Span,
  type Step,
} from './recipe.js';
export { releaseBuffers } from './release.js';
export { runSession } from './session.js';
export {
  constants,
  countingCollectives,
  f64Source,
  quickCollectives,
  u64Source,
  unroll,
  workgroupCollectives,
} from './shaders/compose.js';
export { hasSubgroupIds } from './subgroup-ids.js';
export { COMPUTE_STAGE, STORAGE_USAGE, UNIFORM_USAGE } from './usage.js';
