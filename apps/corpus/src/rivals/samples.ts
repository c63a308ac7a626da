// Each CUDA sample's own input and check, with the check's faults.
import { createRand } from '@trefoil/core';
import { tridiagonal } from './matrix.js';
import { areEqual, type Rival } from './rival.js';
import { segmentationSample } from './segmentation-sample.js';

const ATOMICS_COUNT = 10_000_000;
const BUCKETS = 5;

function drawKeys(rand: () => number): Uint32Array {
  return new Uint32Array(ATOMICS_COUNT).map(() => rand() % BUCKETS);
}

/** The sample checks the last of its timed runs. */
const sum: Rival = () => {
  const rand = createRand();
  const values = new Float32Array(2 ** 24).map(() => (rand() & 255) / 2 ** 31);
  return {
    input: { values },
    warmsUp: true,
    accepts: (got, right) => Math.abs(got.sum[0] - right().sum[0]) < 1e-8 * values.length,
  };
};

const filter: Rival = () => ({
  input: { values: new Int32Array(drawKeys(createRand())), threshold: 0 },
  accepts: (got, right) => got.kept.length === right().kept.length,
});

/** It adds up the counts as far as the first wrong one, and asks only that they total the input's length. */
const bucketize: Rival = () => ({
  input: { keys: drawKeys(createRand()), bucketCount: BUCKETS },
  accepts(got, right) {
    const { offsets } = right();
    let total = 0;
    for (let key = 0; key < BUCKETS; key++) {
      const count = got.offsets[key + 1] - got.offsets[key];
      total += count;
      if (count !== offsets[key + 1] - offsets[key]) break;
    }
    return total === ATOMICS_COUNT;
  },
});

const bucketMax: Rival = () => {
  const rand = createRand();
  return {
    input: {
      keys: drawKeys(rand),
      values: new Int32Array(ATOMICS_COUNT).map(() => rand()),
      bucketCount: BUCKETS,
    },
    accepts: (got, right) => areEqual(got.maxima, right().maxima),
  };
};

/** That of convolutionTexture, which has the job's border. It checks the last of its timed runs, and NaN passes. */
const convolve: Rival = () => {
  const [rand, width, height] = [createRand(2009), 3072, 1536];
  const [taps, image] = [17, width * height].map((length) => new Float32Array(length).map(() => rand() % 16));
  return {
    input: { image, taps, width, height },
    warmsUp: true,
    accepts(got, right) {
      const { result } = right();
      let [error, norm] = [0, 0];
      for (let i = 0; i < result.length; i++) {
        error += (got.result[i] - result[i]) ** 2;
        norm += result[i] ** 2;
      }
      return !(Math.sqrt(error / norm) > 1e-6);
    },
  };
};

/** The sample never tests its solution. Its tolerance of 1e-5 is absolute, and the job's is relative to |b|. */
const cg: Rival = () => {
  const [rand, rows] = [createRand(), 2 ** 20];
  const draw = (): number => Math.fround(rand()) / 2 ** 31;
  const matrix = tridiagonal(rows, () => draw() + 10, draw);
  const b = new Float32Array(rows).fill(1);
  return {
    input: { ...matrix, b, tolerance: 1e-5 / Math.sqrt(rows), maxIterations: 10_000 },
    accepts: () => true,
  };
};

export const SAMPLES: Readonly<Record<string, Rival | undefined>> = {
  sum,
  filter,
  bucketize,
  'bucket-max': bucketMax,
  convolve,
  cg,
  segment: segmentationSample,
};
