export { createHistogramContract, createScanContract, createSortContract } from './integers.js';
export type { FloatOptions, Matrix } from './job.js';
export { createMatmulContract, createTransposeContract } from './matrices.js';
export { createLayerNormContract, createRmsNormContract } from './norms.js';
export { createArgmaxContract, createRowSumContract } from './rows.js';
export { createSoftmaxContract } from './softmax.js';
