// The judge is tested too: it must refuse each of these mistakes, and accept every legal order.
import {
  createConvolveContract,
  imageBlurContract,
  imageConvolveContract,
} from '@trefoil/convolution/oracle';
import { convolve, gaussianBlur } from '@trefoil/convolution/reference';
import { check, describeReport } from '@trefoil/oracle';
import { expect, test } from 'vitest';
import { expectToPass } from '../../../test-support/contracts.js';

const { fround } = Math;
const sizes = { maxWidth: 24, maxHeight: 24, maxRadius: 6 };
const contract = createConvolveContract(sizes);

const filter = ({ image, taps, width, height }, options) =>
  convolve({ data: image, width, height }, { kernelX: taps, kernelY: taps, ...options }).data;

function direct({ image, taps, width, height }) {
  const near = (i, j, n) => Math.max(0, Math.min(n - 1, i + (taps.length >> 1) - j));
  return image.map((_, at) => {
    let sum = 0;
    for (const [j, down] of taps.entries()) {
      for (const [i, across] of taps.entries()) {
        const pixel = image[near(Math.floor(at / width), j, height) * width + near(at % width, i, width)];
        sum = fround(sum + fround(fround(down * across) * pixel));
      }
    }
    return sum;
  });
}

async function expectToFail(own, port) {
  const report = await check(own, port, { seed: 1 });
  expect(report.verdict).toBe('fail');
  expect(describeReport(report)).not.toContain('the port threw');
}

test.each(
  Object.entries({
    'rows, then columns': (input) =>
      filter({ ...input, image: filter(input, { kernelY: [1] }) }, { kernelX: [1] }),
    'columns, then rows': (input) =>
      filter({ ...input, image: filter(input, { kernelX: [1] }) }, { kernelY: [1] }),
    'direct 2D': direct,
  }),
)('%s in f32 passes', (_, compute) => expectToPass(contract, (input) => ({ result: compute(input) }), 40));

test.each(
  Object.entries({
    correlates: (input) => filter({ ...input, taps: input.taps.toReversed() }),
    'flips only one axis': (input) => filter(input, { kernelY: input.taps.toReversed() }),
    wraps: (input) => filter(input, { border: 'wrap' }),
    reflects: (input) => filter(input, { border: 'reflect' }),
    'swaps width and height': (input) => filter({ ...input, width: input.height, height: input.width }),
    'leaves the last pixel of a wide image': (input) =>
      filter(input).fill(0, input.width > 16 ? -1 : Infinity),
    'loses faint pixels': (input) => filter(input).map((value) => (Math.abs(value) < 1e-7 ? 0 : value)),
    'keeps 16 bits': (input) =>
      new Float32Array(new Uint32Array(filter(input).buffer).map((bits) => bits & ~0xff).buffer),
    'writes NaN once': (input) => filter(input).fill(Number.NaN, 0, 1),
  }),
)('a port that %s fails', (_, compute) => expectToFail(contract, (input) => ({ result: compute(input) })));

test('truncating to a level fails', () =>
  expectToFail(imageConvolveContract({ ...sizes, type: 'u8' }), (input) => {
    const image = convolve(input, { ...input, outputType: 'f32' });
    return { ...image, data: Uint8Array.from(image.data, (value) => Math.max(0, Math.min(255, value))) };
  }));

test('16 bits through an f32 row fail on a kernel that cancels', () =>
  expectToFail(imageConvolveContract({ ...sizes, type: 'u16' }), (input) => {
    const taps = { ...input, kernelX: input.kernelX.map(fround), kernelY: input.kernelY.map(fround) };
    return convolve(convolve(input, { ...taps, kernelY: [1], outputType: 'f32' }), {
      ...taps,
      kernelX: [1],
      outputType: 'u16',
    });
  }));

test('a blur that does not premultiply fails', () =>
  expectToFail(imageBlurContract({ ...sizes, type: 'u8', channels: 4, alpha: true }), (input) =>
    gaussianBlur({ ...input, alpha: false }, { ...input, alpha: false }),
  ));
