export { F32_ROUNDOFF, F64_ROUNDOFF, gamma } from '@trefoil/core';
export {
  checkAgainst,
  type Implementation,
  type ReferenceOptions,
  referenceContract,
  signatureContract,
} from './against/index.js';
export type { Tolerance } from './against/tolerance.js';
export { ExactSum } from './arithmetic/exact-sum.js';
export {
  FLOAT_FORMATS,
  type FloatFormat,
  type FloatType,
  type NarrowFloat,
} from './arithmetic/float-formats.js';
export { type Exact, Ratio } from './arithmetic/ratio.js';
export { assertSatisfies, type CheckOptions, check, type Progress, randomSeed } from './check/check.js';
export { describeReport } from './check/describe.js';
export type { Counterexample, Coverage, Report, SanitizerRun, SizeRanges } from './check/report.js';
export type { Outcome, Runner, RunOptions, Variant } from './check/runner.js';
export { casesOf, judgeStored, type StoredResult } from './check/stored.js';
export type { Accuracy, Comparison, PerElement } from './contract/comparison.js';
export { defineContract } from './contract/define.js';
export {
  type Dimension,
  type Dimensions,
  gridDimensions,
  lengthDimension,
  type Sizes,
} from './contract/dimensions.js';
export { type Expectation, judgeNumber } from './contract/expectation.js';
export { rememberingLast } from './contract/expected.js';
export type { Failure, FailureKind } from './contract/failure.js';
export type { InputArray, OutputArray, Signature } from './contract/signature.js';
export type {
  AsyncContract,
  AsyncContractDefinition,
  Contract,
  ContractDefinition,
  DevicePort,
  Expected,
  ExpectedArray,
  Mistake,
  NamedCase,
  Port,
  PortContext,
  Probe,
} from './contract/types.js';
export type { ErrorMap } from './explain/error-map.js';
export { boundarySizes, createRandom, type Random, seeds } from './inputs/generators.js';
export { awkwardIndices, type Kinds, largeSizes, probesOf, sweepSizes } from './inputs/probes.js';
export { type Fill, type Structure, structures } from './inputs/structures.js';
export type {
  CudaLaunch,
  CudaPass,
  LaunchArray,
  Launcher,
  LaunchModule,
  LaunchTools,
  LaunchValue,
  ShaderLaunch,
  ShaderPass,
} from './launch/types.js';
export { type TensorInputs, type TensorOptions, tensorInputs } from './tensors/index.js';
