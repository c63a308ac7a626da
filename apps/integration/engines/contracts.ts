// Runs inside another engine: each package's contracts on both fast backends, and the WGSL starters.
import { bucketCounts, bucketize, bucketMax, filter, histogram } from '@trefoil/aggregated-atomics';
import * as atomics from '@trefoil/aggregated-atomics/oracle';
import { solve, spmv } from '@trefoil/conjugate-gradient';
import * as cg from '@trefoil/conjugate-gradient/oracle';
import { convolve, gaussianBlur } from '@trefoil/convolution';
import * as convolution from '@trefoil/convolution/oracle';
import { check, describeReport } from '@trefoil/oracle';
import { shaderPort } from '@trefoil/oracle/webgpu';
import { argmax, dot, mean, min, sum, variance } from '@trefoil/reduction';
import * as reduction from '@trefoil/reduction/oracle';
import { segmentGraph, segmentImage } from '@trefoil/segmentation-tree';
import * as segmentation from '@trefoil/segmentation-tree/oracle';
import * as tensors from '@trefoil/tensor-contracts';
import { variants } from '../../../packages/primitives/test/variants.ts';

const sizes = { maxCount: 20_000, maxBucketCount: 5000 };

function reducing(name, reduce, type) {
  return [
    `${name} of ${type}`,
    reduction.reductionContract(name, type, sizes),
    async ({ values, others }, on) => ({ value: await reduce(...[values, others].filter(Boolean), on) }),
  ];
}

const FUNCTIONS = [
  ...Object.entries({ sum, min, argmax, mean, variance, dot }).map((own) => reducing(...own, 'f32')),
  reducing('sum', sum, 'i32'),
  reducing('sum', sum, 'f64'),
  [
    'filter',
    atomics.createFilterContract('f32', sizes),
    async ({ values, conditions }, on) => ({ kept: await filter(values, conditions, on) }),
  ],
  [
    'bucketCounts',
    atomics.createBucketCountsContract(sizes),
    async ({ keys, bucketCount }, on) => ({ counts: await bucketCounts(keys, bucketCount, on) }),
  ],
  [
    'bucketMax',
    atomics.createBucketMaxContract('f32', sizes),
    async ({ keys, values, bucketCount }, on) => ({ maxima: await bucketMax(keys, values, bucketCount, on) }),
  ],
  [
    'bucketize',
    atomics.createBucketizeContract(sizes),
    ({ keys, bucketCount }, on) => bucketize(keys, bucketCount, on),
  ],
  [
    'histogram',
    atomics.createHistogramContract('f32', sizes),
    ({ values, ...bins }, on) => histogram(values, { ...bins, ...on }),
  ],
  [
    'convolve',
    convolution.imageConvolveContract({ type: 'f32' }),
    (input, on) => convolve(input, { ...input, ...on }),
  ],
  [
    'gaussianBlur',
    convolution.imageBlurContract({ type: 'u8' }),
    (input, on) => gaussianBlur(input, { ...input, ...on }),
  ],
  ...['jacobi', 'amg'].map((preconditioner) => [
    `solve with ${preconditioner}`,
    cg.createSolveContract({ maxSize: 400 }),
    ({ b, tolerance, ...matrix }, on) => solve(matrix, b, { tolerance, preconditioner, ...on }),
  ]),
  [
    'spmv',
    cg.createSpmvContract('f64', { maxSize: 400 }),
    async ({ x, ...matrix }, on) => ({ y: await spmv(matrix, x, on) }),
  ],
  [
    'segmentImage',
    segmentation.createImageTreeContract({ maxPixels: 3000 }),
    (input, on) => segmentImage(input, { ...input, ...on }),
  ],
  [
    'segmentGraph',
    segmentation.createGraphTreeContract({ maxVertices: 2000 }),
    (input, on) => segmentGraph(input, on),
  ],
];

const PRIMITIVES =
  /^(scan (f32|i64 max)|sortByKey f32 true f64|topK f64|quantiles u32|gather u32|runLengths i64)$/;
for (const { name, contractOf, portOf } of variants.filter((own) => PRIMITIVES.test(own.name)))
  FUNCTIONS.push([name, contractOf(3000), (input, on) => portOf(on)(input)]);

const JOBS = {
  sum: reduction.sumContract,
  filter: atomics.createThresholdContract(),
  bucketize: atomics.bucketizeContract,
  'bucket-max': atomics.createBucketMaxPortContract(),
  convolve: convolution.createConvolveContract(),
  cg: cg.cgContract,
  segment: segmentation.segmentContract,
  scan: tensors.createScanContract(),
  sort: tensors.createSortContract(),
  histogram: tensors.createHistogramContract(),
  'row-sum': tensors.createRowSumContract(),
  argmax: tensors.createArgmaxContract(),
  softmax: tensors.createSoftmaxContract(),
  'rms-norm': tensors.createRmsNormContract(),
  'layer-norm': tensors.createLayerNormContract(),
  matmul: tensors.createMatmulContract(),
  transpose: tensors.createTransposeContract(),
};

/** `starters` has each job's WGSL. Gives "pass", or the report, by name. Firefox takes 100 ms over every read-back, so few inputs are tried. */
export async function checkAll(starters, backends) {
  const verdicts = {};
  const hold = async (name, contract, port, cases) => {
    const options = { runs: 4, repeats: 0, seed: 1, explains: false, timeoutMs: 120_000 };
    const report = await check({ ...contract, probes: undefined, cases }, port, options);
    verdicts[name] = report.verdict === 'pass' ? 'pass' : describeReport(report);
  };
  for (const backend of backends) {
    for (const [name, contract, run] of FUNCTIONS)
      await hold(
        `${name} on ${backend}`,
        contract,
        (input) => run(input, { backend }),
        contract.cases.slice(0, 4),
      );
  }
  for (const [job, source] of Object.entries(starters))
    await hold(`the starter of ${job}`, JOBS[job], shaderPort(JOBS[job], source), []);
  return verdicts;
}
