// For Trefoil's own packages. Nothing here carries a compatibility promise.
export { radixPassesOf, radixSortSteps } from './webgpu/radix.js';
