export { type Accuracy, expectBlur, expectConvolution, type ImageExpectation } from './bounds.js';
export {
  type ConvolveInput,
  type ConvolveOutput,
  convolveContract,
  createConvolveContract,
  type ImageContract,
  type ImageContractOptions,
  imageBlurContract,
  imageConvolveContract,
  type SizeOptions,
} from './contracts.js';
export { judgeImage, judgeSamples } from './judge.js';
export { generateKernel, generatePixels, type ImagePatternName, type KernelPatternName } from './patterns.js';
