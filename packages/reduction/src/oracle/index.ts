export { type Accuracy, type ExpectationOptions, expectationOf } from './bounds.js';
export {
  type ReductionInput,
  type ReductionOutput,
  reductionContract,
  type SizeOptions,
} from './contracts.js';
export {
  type AxisInput,
  judgeParts,
  reduceAxisContract,
  reduceSegmentsContract,
  type SegmentsInput,
} from './parts.js';
export { generateValues, type PatternName, patternsFor } from './patterns.js';
export { createSumContract, type SumInput, type SumOptions, type SumOutput, sumContract } from './port.js';
