export { type Accuracy, type ExpectationOptions, expectationOf } from './bounds.js';
export {
  createSumContract,
  type ReductionInput,
  type ReductionOutput,
  reductionContract,
  type SizeOptions,
  type SumInput,
  type SumOutput,
  sumContract,
} from './contracts.js';
export { generateValues, type PatternName, patternsFor } from './patterns.js';
