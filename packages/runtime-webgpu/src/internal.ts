// For Trefoil's own packages. Nothing here carries a compatibility promise.
export { isSoftwareDevice } from './adapters.js';
export { deviceFor, type Target, targetFor } from './device.js';
export { inComputePass, workgroupGrid } from './encoding.js';
export * from './generated/shaders-wgsl.js';
export { checkBindingSize, checkBufferSize, fitWorkgroup, maxBindingBytes } from './limits.js';
export { perDevice } from './per-device.js';
export { checkReadBack, dataViewOf, type ReadBack } from './read-back.js';
export * from './recipes/collectives.js';
export {
  type CompiledRecipe,
  compileRecipe,
  loadInSession,
  runRecipe,
  type SessionRecipe,
} from './recipes/load.js';
export * from './recipes/plan.js';
export * from './recipes/recipe.js';
export * from './recipes/shader.js';
export * from './recipes/steps.js';
export { runSession } from './session.js';
export { hasSubgroupIds } from './subgroup-ids.js';
export { COMPUTE_STAGE, STORAGE_USAGE } from './usage.js';
