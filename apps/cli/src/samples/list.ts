import { sample as warpAggregatedAtomicsCG } from '@trefoil/aggregated-atomics/sample';
import { sample as conjugateGradientCudaGraphs } from '@trefoil/conjugate-gradient/sample';
import { sample as convolutionTexture } from '@trefoil/convolution/sample';
import type { Sample } from '@trefoil/core';
import { scanSample, sortSample } from '@trefoil/primitives/sample';
import { sample as reduction } from '@trefoil/reduction/sample';
import { sample as segmentationTreeThrust } from '@trefoil/segmentation-tree/sample';

export const SAMPLES: readonly Sample[] = [
  reduction,
  warpAggregatedAtomicsCG,
  conjugateGradientCudaGraphs,
  convolutionTexture,
  segmentationTreeThrust,
  scanSample,
  sortSample,
];
