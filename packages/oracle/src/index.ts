export { F32_ROUNDOFF, F64_ROUNDOFF, gamma } from '@trefoil/core';
export { type CheckOptions, type Counterexample, check, type Report } from './check.js';
export {
  type Contract,
  type ContractDefinition,
  defineContract,
  type Failure,
  type NamedCase,
  type Port,
} from './contract.js';
export { describeReport } from './describe.js';
export { ExactSum } from './exact-sum.js';
export { type Expectation, judgeNumber } from './expectation.js';
export { boundarySizes, createRandom, type Random, seeds } from './generators.js';
export { type Exact, Ratio } from './ratio.js';
