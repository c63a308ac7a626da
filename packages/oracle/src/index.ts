export { F32_ROUNDOFF, F64_ROUNDOFF, gamma } from '@trefoil/core';
export {
  checkAgainst,
  type Implementation,
  type ReferenceOptions,
  referenceContract,
  signatureContract,
} from './against/index.js';
export type { Tolerance } from './against/tolerance.js';
export { assertSatisfies, type CheckOptions, check, type Progress, randomSeed } from './check.js';
export type { Accuracy, Comparison, PerElement } from './comparison.js';
export {
  type AsyncContract,
  type AsyncContractDefinition,
  type Contract,
  type ContractDefinition,
  type DevicePort,
  defineContract,
  type Failure,
  type FailureKind,
  type Mistake,
  type NamedCase,
  type Port,
  type PortContext,
  type Probe,
} from './contract.js';
export { describeReport } from './describe.js';
export {
  type Dimension,
  type Dimensions,
  gridDimensions,
  lengthDimension,
  type Sizes,
} from './dimensions.js';
export { ExactSum } from './exact-sum.js';
export { type Expectation, judgeNumber } from './expectation.js';
export { type Expected, type ExpectedArray, rememberingLast } from './expected.js';
export type { ErrorMap } from './explain/error-map.js';
export { FLOAT_FORMATS, type FloatFormat, type FloatType, type NarrowFloat } from './float-formats.js';
export { boundarySizes, createRandom, type Random, seeds } from './generators.js';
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
export { awkwardIndices, type Kinds, largeSizes, probesOf, sweepSizes } from './probes.js';
export { type Exact, Ratio } from './ratio.js';
export type { Counterexample, Coverage, Report, SanitizerRun, SizeRanges } from './report.js';
export type { Outcome, Runner, RunOptions, Variant } from './runner.js';
export type { InputArray, OutputArray, Signature } from './signature.js';
export { casesOf, judgeStored, type StoredResult } from './stored.js';
export { type Fill, type Structure, structures } from './structures.js';
export { type TensorInputs, type TensorOptions, tensorInputs } from './tensors/index.js';
