// For Trefoil's own packages. Nothing here carries a compatibility promise.
export { lookBackFor } from './webgpu/look-back.js';
export { radixPassesOf, radixSortSteps } from './webgpu/radix.js';
export { tileScan } from './webgpu/scan.js';
