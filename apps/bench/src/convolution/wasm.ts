import { createRequire } from 'node:module';
import type * as OpenCv from '@techstark/opencv-js';
import { gaussianBlur } from '@trefoil/convolution';
import { expectBlur, expectConvolution, type ImageExpectation } from '@trefoil/convolution/oracle';
import type { Image, PixelArray } from '@trefoil/core';
import { type Contender, type Row, type Suite, timeContenders } from '../measurement.js';
import { createImage, createJudge } from './images.js';

/** At this sigma, sharp's own kernel has 17 taps too, none of them zero. */
const BLUR = { sigma: 3, radius: 8 };
const SHARP_BLUR = { sigma: 3, minAmplitude: 0.02 };

function ours(image: Required<Image>, blur: typeof BLUR): Contender<PixelArray> {
  return {
    name: 'wasm',
    run: async () => (await gaussianBlur(image, { ...blur, backend: 'wasm', workers: 1 })).data,
    judge: createJudge(image, blur.radius, (short) => expectBlur(short, blur)),
  };
}

/** OpenCV is timed on data in its own memory, and also as Trefoil is: from one typed array to a new one. */
async function besideOpenCv(samples: number): Promise<Row[]> {
  const cv: typeof OpenCv = await createRequire(import.meta.url)('@techstark/opencv-js');
  const image = createImage({ type: 'f32', width: 3072, height: 1536, channels: 1, alpha: false });
  const [source, result] = [0, 1].map(() => new cv.Mat(image.height, image.width, cv.CV_32F));
  source.data32F.set(image.data);
  const taps = 2 * BLUR.radius + 1;
  const run = (): PixelArray => {
    cv.GaussianBlur(source, result, new cv.Size(taps, taps), BLUR.sigma, BLUR.sigma, cv.BORDER_REPLICATE);
    return result.data32F;
  };
  const runWithCopies = (): PixelArray => {
    source.data32F.set(image.data);
    return run().slice();
  };
  const [own, inPlace, copying] = await timeContenders(
    [
      ours(image, BLUR),
      { ...ours(image, BLUR), name: 'OpenCV.js, no copies', run },
      { ...ours(image, BLUR), name: 'OpenCV.js, with copies', run: runWithCopies },
    ],
    samples,
  );
  const row = {
    job: 'blur, radius 8, 3072×1536 f32',
    bytes: 2 * image.data.byteLength,
    ours: own,
    target: 3,
  };
  return [inPlace, copying].map((peer) => ({ ...row, peer }));
}

/** sharp rounds the taps to twentieths of the largest, and the samples to 8 bits after each of its four steps. */
function expectOfSharp(image: Image): ImageExpectation {
  const rounded = Array.from({ length: 17 }, (_, j) =>
    Math.round(20 * Math.exp(-0.5 * ((j - 8) / BLUR.sigma) ** 2)),
  );
  const kernel = rounded.map((tap) => tap / rounded.reduce((sum, next) => sum + next));
  const expectation = expectConvolution(image, { kernelX: kernel, kernelY: kernel });
  return { ...expectation, allowed: expectation.allowed.map((allowed) => allowed + 4) };
}

async function besideSharp(samples: number): Promise<Row[]> {
  const { default: sharp } = await import('sharp');
  sharp.concurrency(1);
  sharp.cache(false);
  const image = createImage({ type: 'u8', width: 3840, height: 2160, channels: 4, alpha: true });
  // Both sides premultiply whatever the alpha. Only under an opaque one do sharp's 8 bits keep the colours checkable.
  for (let at = 3; at < image.data.length; at += 4) image.data[at] = 255;
  const raw = { width: image.width, height: image.height, channels: 4 } as const;
  const run = (): Promise<PixelArray> => sharp(image.data, { raw }).blur(SHARP_BLUR).raw().toBuffer();
  const [own, peer] = await timeContenders(
    [ours(image, BLUR), { name: 'sharp', run, judge: createJudge(image, BLUR.radius, expectOfSharp) }],
    samples,
  );
  const [wide] = await timeContenders([ours(image, { sigma: 50, radius: 200 })], Math.min(samples, 3), 0);
  const bytes = 2 * image.data.byteLength;
  return [
    { job: 'blur, radius 8, 3840×2160 RGBA8', bytes, ours: own, peer, target: 1 },
    { job: 'blur, radius 200, 3840×2160 RGBA8', bytes, ours: wide },
  ];
}

export const convolutionOnWasm: Suite = {
  name: 'convolution-wasm',
  run: async ({ samples }) => [...(await besideOpenCv(samples)), ...(await besideSharp(samples))],
};
