import { atomicsOnWasm } from './aggregated-atomics/wasm.js';
import { atomicsOnWebgpu } from './aggregated-atomics/webgpu.js';
import { cgOnWasm } from './conjugate-gradient/wasm.js';
import { cgOnWebgpu } from './conjugate-gradient/webgpu.js';
import { solvesOnWasm, solvesOnWebgpu } from './conjugate-gradient/whole.js';
import { convolutionOnWasm } from './convolution/wasm.js';
import { convolutionOnWebgpu } from './convolution/webgpu.js';
import { groupByOnWasm } from './group-by/wasm.js';
import { groupByOnWebgpu } from './group-by/webgpu.js';
import { headline } from './headline.js';
import { matrixMarket } from './matrix-market.js';
import type { Suite } from './measurement.js';
import { auto } from './one-call/auto.js';
import { threads } from './one-call/threads.js';
import { sortPeers, webgpuPeers } from './peers/suite.js';
import { primitivesOnWasm } from './primitives/wasm.js';
import { primitivesOnWebgpu } from './primitives/webgpu.js';
import { reductionOnWasm } from './reduction/wasm.js';
import { reductionOnWebgpu } from './reduction/webgpu.js';
import { sanitizer } from './sanitizer/suite.js';
import { scaling } from './scaling/suite.js';
import { segmentationOnWasm } from './segmentation-tree/wasm.js';
import { segmentationOnWebgpu } from './segmentation-tree/webgpu.js';

export const SUITES: readonly Suite[] = [
  reductionOnWasm,
  reductionOnWebgpu,
  atomicsOnWasm,
  atomicsOnWebgpu,
  cgOnWasm,
  cgOnWebgpu,
  solvesOnWasm,
  solvesOnWebgpu,
  convolutionOnWasm,
  convolutionOnWebgpu,
  segmentationOnWasm,
  segmentationOnWebgpu,
  primitivesOnWasm,
  primitivesOnWebgpu,
  groupByOnWasm,
  groupByOnWebgpu,
  matrixMarket,
  sanitizer,
  headline,
  webgpuPeers,
  sortPeers,
  scaling,
  threads,
  auto,
];
