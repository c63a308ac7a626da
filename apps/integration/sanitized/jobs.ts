// Work that reaches every shader of Trefoil's own. Each job checks its results, on a device that it is given.
import * as atomics from '@trefoil/aggregated-atomics';
import { sample as atomicsSample } from '@trefoil/aggregated-atomics/sample';
import { createFilterPlan } from '@trefoil/aggregated-atomics/webgpu';
import { solve, spmv } from '@trefoil/conjugate-gradient';
import { sample as cgSample } from '@trefoil/conjugate-gradient/sample';
import { createSolvePlan, createSpmvPlan } from '@trefoil/conjugate-gradient/webgpu';
import { convolve } from '@trefoil/convolution';
import { createConvolvePlan } from '@trefoil/convolution/webgpu';
import * as primitives from '@trefoil/primitives';
import * as reduction from '@trefoil/reduction';
import { sample as reductionSample } from '@trefoil/reduction/sample';
import { createSumPlan } from '@trefoil/reduction/webgpu';
import { segmentGraph, segmentImage } from '@trefoil/segmentation-tree';
import { expect } from 'vitest';
import { createInput, exactResult } from '../../../packages/convolution/dist/sample/input.js';
import { onWebgpu } from '../../../packages/convolution/dist/sample/on-webgpu.js';
import { bufferOf, readBack, submit } from '../../../packages/sanitizer/test/run.js';

/** Several workgroups of every kernel, and a ragged end. */
const COUNT = 20_011;

/** Small whole numbers, so that every order of operations gives the same bits. */
const numbers = (Type, length = COUNT, below = 13) =>
  Type.from({ length }, (_, i) => (Math.imul(i + 1, 2654435761) >>> 9) % below);

/** `run` is given a function's last argument. */
const asReference =
  (run, view = (own) => own) =>
  async (device) =>
    expect(view(await run({ backend: 'webgpu', device }))).toEqual(view(await run({ backend: 'reference' })));

const asSample = (sample, flags) => async (device) => {
  const { passed, lines } = await sample.prepare(flags).run('webgpu', { device });
  expect(passed, lines.join('\n')).toBe(true);
};

/** Diagonally dominant, with −1 for each pair that `partnersOf` gives a row. */
function matrixOf(size, partnersOf, penalty = 1) {
  const rows = Array.from({ length: size }, (_, row) => new Set([row]));
  for (const row of rows.keys()) {
    for (const other of partnersOf(row).filter((own) => own < size)) {
      rows[row].add(other);
      rows[other].add(row);
    }
  }
  const entries = rows.map((own) => [...own].sort((a, b) => a - b));
  const rowOffsets = new Uint32Array(size + 1);
  for (const [row, own] of entries.entries()) rowOffsets[row + 1] = rowOffsets[row] + own.length;
  const diagonal = (row) => 3 * entries[row].length * (row === 0 ? penalty : 1);
  return {
    rowCount: size,
    columnCount: size,
    rowOffsets,
    columns: Uint32Array.from(entries.flat()),
    values: Float64Array.from(
      entries.flatMap((own, row) => own.map((column) => (column === row ? diagonal(row) : -1))),
    ),
  };
}

const MATRICES = {
  banded: matrixOf(600, (row) => [row + 1]),
  penalised: matrixOf(300, (row) => [row + 1], 1e10),
  scattered: matrixOf(600, (row) => [(row * 77 + 5) % 600]),
  'with a long row': matrixOf(5000, (row) =>
    row % 40 === 0 ? [0, ...Array.from({ length: 20 }, (_, k) => row + k)] : [0],
  ),
};

/** Its first two rows stand apart, and are singular once they are rounded to f32. */
const BEYOND_F32 = matrixOf(600, (row) => (row === 1 ? [] : [row + 1]));
BEYOND_F32.values.set([1, 2 ** -26 - 1, 2 ** -26 - 1, 1]);

const solving = (matrix, preconditioner) => async (device) => {
  const b = numbers(Float64Array, matrix.rowCount);
  const { x } = await solve(matrix, b, { backend: 'webgpu', device, preconditioner, tolerance: 1e-8 });
  const residual = (await spmv(matrix, x, { backend: 'reference' })).map((own, i) => own - b[i]);
  expect(Math.hypot(...residual)).toBeLessThan(1e-8 * Math.hypot(...b));
};

function convolving(Type, width, channels, taps, options) {
  const [image, kernel] = [
    { data: numbers(Type, width * 37 * channels, 3), width, height: 37, channels },
    numbers(Float32Array, taps, 2),
  ];
  return asReference((on) => convolve(image, { kernelX: kernel, kernelY: kernel, ...options, ...on }));
}

const sorted = (array) => array.slice().sort();
const keys = (bucketCount) => numbers(Uint32Array, COUNT, bucketCount);

export const JOBS = [
  ...[Float32Array, Float64Array, Int32Array].flatMap((Type) => {
    const values = numbers(Type);
    return [
      ...[reduction.sum, reduction.min, reduction.argmax].map((reduce) => [
        `${reduce.name} of ${Type.name}`,
        asReference((on) => reduce(values, on)),
      ]),
      [`dot of ${Type.name}`, asReference((on) => reduction.dot(values, values, on))],
      [
        `variance of ${Type.name}`,
        asReference(
          (on) => reduction.variance(values, on),
          (own) => own.toFixed(3),
        ),
      ],
      [
        `filter of ${Type.name}`,
        asReference((on) => atomics.filter(values, { gt: 4 }, { stable: true, ...on })),
      ],
      [`bucketMax of ${Type.name}`, asReference((on) => atomics.bucketMax(keys(50), values, 50, on))],
      [
        `histogram of ${Type.name}`,
        asReference((on) => atomics.histogram(values, { bins: 5, range: [1, 11], ...on })),
      ],
    ];
  }),
  ...[Float32Array, BigInt64Array].flatMap((Type) => {
    const values = Type.from(numbers(Int32Array, 5003, 900), Type === Float32Array ? Number : BigInt);
    const deciles = Array.from({ length: 11 }, (_, i) => i / 10);
    const isNarrow = Type === Float32Array;
    return Object.entries({
      scan: (on) => primitives.scan(values, on),
      'a running minimum': (on) => primitives.scan(values, { op: 'min', inclusive: false, ...on }),
      topK: (on) => primitives.topK(values, 70, on),
      quantiles: (on) => primitives.quantiles(values, isNarrow ? deciles : [0.3, 0.5], on),
      gather: (on) => primitives.gather(values, keys(5003), on),
      runLengths: (on) => primitives.runLengths(sorted(values), on),
    }).map(([name, run]) => [`${name} of ${Type.name}`, asReference(run)]);
  }),
  ...[
    ['sum', Float32Array],
    ['argmax', Float64Array],
    ['variance', Int32Array],
    ['sum', Int32Array],
    ['mean', Uint32Array],
  ].flatMap(([op, Type]) => {
    const [values, offsets] = [numbers(Type, 12_000), Uint32Array.of(3, 4, 9, 30, 5000, 5001, 11_999)];
    const rounded = (results) => Array.from(results, (own) => Number(own).toFixed(6));
    return [
      [
        `${op} of rows of ${Type.name}`,
        asReference((on) => reduction.reduceAxis(values, { op, shape: [2, 6000], axis: 1, ...on }), rounded),
      ],
      [
        `${op} of columns of ${Type.name}`,
        asReference((on) => reduction.reduceAxis(values, { op, shape: [4000, 3], axis: 0, ...on }), rounded),
      ],
      [
        `${op} of segments of ${Type.name}`,
        asReference((on) => reduction.reduceSegments(values, offsets, { op, ...on }), rounded),
      ],
    ];
  }),
  ['bucketSum of 50', asReference((on) => atomics.bucketSum(keys(50), numbers(Float32Array), 50, on))],
  ['bucketMean of 900', asReference((on) => atomics.bucketMean(keys(900), numbers(Float64Array), 900, on))],
  ['a weighted histogram', asReference((on) => atomics.histogram(keys(9), { weights: keys(7), ...on }))],
  [
    'a filter on two columns',
    asReference((on) => atomics.filter(keys(9), { where: { other: { values: keys(7), gt: 2 } } }, on)),
  ],
  ['the top 2 of many', asReference((on) => primitives.topK(numbers(Int32Array, 40_000, 30_000), 2, on))],
  ['a scan of words', asReference((on) => primitives.scan(keys(99), on))],
  [
    'sortByKey',
    asReference((on) =>
      primitives.sortByKey(numbers(Uint32Array, 9000, 1e6), numbers(Float64Array, 9000), on),
    ),
  ],
  ['an exact sum', asReference((on) => reduction.sum(numbers(Float32Array), { exact: true, ...on }))],
  [
    'an unordered filter',
    asReference((on) => atomics.filter(keys(9), { lt: 4 }, { stable: false, indices: true, ...on }), sorted),
  ],
  ...[7, 70_000].flatMap((count) => [
    [`bucketCounts of ${count}`, asReference((on) => atomics.bucketCounts(keys(count), count, on))],
    [
      `bucketize of ${count}`,
      asReference((on) => atomics.bucketize(keys(count), count, { stable: true, ...on })),
    ],
  ]),
  [
    'a filter, then a sum of what it kept',
    async (device) => {
      const values = numbers(Float32Array);
      const [kept, keptCount, dispatches, result] = [COUNT, 1, 3, 2].map((length) =>
        bufferOf(device, new Uint32Array(length)),
      );
      const shape = { type: 'f32', count: COUNT };
      const filter = await createFilterPlan(device, {
        ...shape,
        conditions: { gt: 4 },
        elementsPerWorkgroup: 64,
      });
      const sum = await createSumPlan(device, { ...shape, resultType: 'f32' });
      submit(device, (encoder) => {
        filter.encode(encoder, { values: bufferOf(device, values), kept, keptCount, dispatches });
        sum.encode(encoder, { values: kept, count: keptCount, result });
      });
      expect(new Float32Array(await readBack(device, result))[0]).toBe(
        values.filter((own) => own > 4).reduce((a, b) => a + b),
      );
    },
  ],
  ...Object.entries(MATRICES).map(([name, matrix]) => [`solve, ${name}`, solving(matrix, 'jacobi')]),
  ['solve with amg', solving(MATRICES.banded, 'amg')],
  ['solve in f64', solving(BEYOND_F32, 'jacobi')],
  ['spmv', asReference((on) => spmv(MATRICES.scattered, numbers(Float64Array, 600), on))],
  [
    'a plan for spmv',
    async (device) => {
      const [matrix, x] = [MATRICES['with a long row'], numbers(Float32Array, 5000)];
      const [plan, y] = [await createSpmvPlan(device, matrix), bufferOf(device, x)];
      submit(device, (encoder) => plan.encode(encoder, { x: bufferOf(device, x), y }));
      expect([...new Float32Array(await readBack(device, y))]).toEqual([
        ...(await spmv(matrix, x, { backend: 'reference' })),
      ]);
    },
  ],
  [
    'a plan for solve',
    async (device) => {
      const [matrix, x] = [MATRICES.penalised, bufferOf(device, new Float32Array(300))];
      const b = new Float32Array(await spmv(matrix, new Float64Array(300).fill(1), { backend: 'reference' }));
      const plan = await createSolvePlan(device, matrix, { maxIterations: 12 });
      const buffers = { b: bufferOf(device, b), x, status: bufferOf(device, new Uint32Array(4)) };
      const twice = bufferOf(
        device,
        Float32Array.from(matrix.values, (value) => 2 * value),
      );
      for (const [extras, right] of [
        [{}, 1],
        [{ x0: x, values: twice }, 0.5],
      ]) {
        submit(device, (encoder) => plan.encode(encoder, { ...buffers, ...extras }));
        for (const own of new Float32Array(await readBack(device, x))) expect(own).toBeCloseTo(right, 3);
      }
    },
  ],
  ['convolve, fused', convolving(Float32Array, 132, 1, 5)],
  ['convolve, fused, of bytes', convolving(Uint8Array, 45, 3, 3, { border: 'constant' })],
  ['convolve, in two passes', convolving(Float32Array, 45, 1, 131, { border: 'reflect' })],
  ['convolve, in f64', convolving(Uint16Array, 21, 1, 3, { kernelX: [1e6, 1, -1e6] })],
  [
    'convolve, between textures',
    async (device) => {
      const [size, data, kernels] = [
        [64, 9],
        numbers(Float32Array, 64 * 9),
        { kernelX: [1, 2, 3], kernelY: [2, 1, 1] },
      ];
      const [image, result] = [0, 1].map(() => device.createTexture({ size, format: 'r32float', usage: 15 }));
      const [shape, buffer] = [{ width: 64, height: 9 }, bufferOf(device, data)];
      const plan = await createConvolvePlan(device, {
        ...shape,
        ...kernels,
        type: 'f32',
        imageFormat: 'r32float',
        resultFormat: 'r32float',
      });
      submit(device, (encoder) => {
        encoder.copyBufferToTexture({ buffer, bytesPerRow: 256 }, { texture: image }, size);
        plan.encode(encoder, { image, result });
        encoder.copyTextureToBuffer({ texture: result }, { buffer, bytesPerRow: 256 }, size);
      });
      expect(new Float32Array(await readBack(device, buffer))).toEqual(
        (await convolve({ ...shape, data }, { ...kernels, backend: 'reference' })).data,
      );
    },
  ],
  ...[4, 8].map((connectivity) => [
    `segmentImage, ${connectivity} neighbours`,
    asReference(
      (on) =>
        segmentImage(
          { data: numbers(Uint8Array, 3 * 70 * 45), width: 70, height: 45, channels: 3 },
          { connectivity, ...on },
        ),
      ({ forest }) => forest,
    ),
  ]),
  [
    'segmentGraph',
    asReference(
      (on) => {
        const ends = numbers(Uint32Array, 6000, 1500);
        return segmentGraph(
          {
            vertexCount: 1500,
            from: ends.slice(0, 3000),
            to: ends.slice(3000),
            weights: numbers(Float32Array, 3000),
          },
          on,
        );
      },
      ({ forest }) => forest,
    ),
  ],
  ...Array.from({ length: 10 }, (_, kernel) => [
    `the reduction sample's kernel ${kernel}`,
    asSample(reductionSample, { kernel, n: 1100, type: ['int', 'float', 'double'][kernel % 3] }),
  ]),
  ['the atomics sample', asSample(atomicsSample, { n: 3001 })],
  ['the conjugate gradient sample', asSample(cgSample, { n: 700 })],
  [
    'the convolution sample',
    async (device) => {
      const input = createInput(192, 35);
      for (const { name, result } of await onWebgpu(device, input))
        expect(Int32Array.from(result), name).toEqual(exactResult(input));
    },
  ],
];
