import { gaussianBlur } from '@trefoil/convolution';
import { expectBlur } from '@trefoil/convolution/oracle';
import { createGaussianBlurPlan } from '@trefoil/convolution/webgpu';
import { type Image, type ImageLayout, layoutOf, type PixelArray, STORED_ARRAYS } from '@trefoil/core';
import type { Failure } from '@trefoil/oracle';
import { Session } from '@trefoil/runtime-webgpu';
import { measureLimit } from '../copy-speed.js';
import { type CudaProgram, findCupyProgram } from '../cuda.js';
import {
  type Context,
  type Row,
  refuseWrong,
  type Suite,
  summarise,
  type Timing,
  timeContenders,
} from '../measurement.js';
import { BATCH, hardwareDevice, timeOnDevice } from '../on-device.js';
import { createImage, createJudge } from './images.js';

const SAMPLE_SIZE: ImageLayout = { type: 'f32', width: 3072, height: 1536, channels: 1, alpha: false };
export const LARGE: ImageLayout = { ...SAMPLE_SIZE, width: 8192, height: 8192 };
const FRAME: ImageLayout = { type: 'u8', width: 3840, height: 2160, channels: 4, alpha: true };
const RADII = [2, 8, 32];

interface CupyReport {
  copyMs: number[];
  blurMs: Record<number, number[]>;
}

interface Blur {
  image: Required<Image>;
  sigma: number;
  name: string;
  judge(result: PixelArray): Failure[];
}

function blurOf(image: Required<Image>, radius: number): Blur {
  const sigma = radius / 4;
  const pixel =
    image.channels === 1
      ? 'f32'
      : `RGBA${8 * image.data.BYTES_PER_ELEMENT}${image.alpha ? '' : ', not premultiplied'}`;
  const name = `blur, radius ${radius}, ${image.width}×${image.height} ${pixel}`;
  return { image, sigma, name, judge: createJudge(image, radius, (short) => expectBlur(short, { sigma })) };
}

async function timeBlur(
  device: GPUDevice,
  { image, sigma, name, judge }: Blur,
  samples: number,
): Promise<Omit<Row, 'peer'>> {
  const { type } = layoutOf(image);
  const plan = await createGaussianBlurPlan(device, { ...image, type, sigma });
  const ours = await Session.run(device, async (session): Promise<Timing> => {
    const targets = {
      image: session.buffer('image', plan.imageBytes),
      result: session.buffer('result', plan.resultBytes),
    };
    await session.upload(targets.image, image.data, { type });
    const timing = await timeOnDevice(session, targets.result, (pass) => plan.encode(pass, targets), samples);
    refuseWrong(name, judge(new STORED_ARRAYS[type](await session.read(targets.result, plan.resultBytes))));
    return timing;
  });
  plan.destroy();
  return { job: name, bytes: plan.imageBytes + plan.resultBytes, ours };
}

export async function greyRows(
  device: GPUDevice,
  layout: ImageLayout,
  cupy: CudaProgram | undefined,
  { samples, progress }: Context,
  radii = RADII,
): Promise<Row[]> {
  const image = createImage(layout);
  const report = cupy?.run<CupyReport>(image.data, [layout.width, layout.height, samples, BATCH, ...radii]);
  const rows: Row[] = [];
  for (const radius of radii) {
    const blur = blurOf(image, radius);
    progress(blur.name);
    if (cupy) refuseWrong('CuPy', blur.judge(new Float32Array(cupy.output(`.${radius}`))));
    const row = {
      ...(await timeBlur(device, blur, samples)),
      peer: report && summarise('CuPy', report.blurMs[radius]),
    };
    if (radius !== 8) rows.push(row);
    else if (layout === SAMPLE_SIZE) rows.push({ ...row, targetMs: 0.022 });
    else
      rows.push(
        { ...row, target: 7 },
        { ...row, peer: report && summarise('cudaMemcpy', report.copyMs), target: 0.85 },
      );
  }
  return rows;
}

async function frameRows(
  device: GPUDevice,
  { samples, progress }: Context,
  limited: (row: Row) => Row,
): Promise<Row[]> {
  const image = createImage(FRAME);
  const rows: Row[] = [];
  for (const radius of [...RADII, 200]) {
    const blur = blurOf(image, radius);
    progress(blur.name);
    rows.push(limited(await timeBlur(device, blur, samples)));
    if (radius !== 8) continue;
    const run = async (): Promise<PixelArray> =>
      (await gaussianBlur(image, { sigma: blur.sigma, backend: 'webgpu' })).data;
    const [ours] = await timeContenders([{ name: 'webgpu', run, judge: blur.judge }], samples);
    rows.push({ job: `${blur.name}, one call from host memory`, bytes: 2 * image.data.byteLength, ours });
  }
  for (const alpha of [true, false]) {
    const blur = blurOf(createImage({ ...FRAME, type: 'u16', alpha }), 8);
    progress(blur.name);
    rows.push(limited({ ...(await timeBlur(device, blur, samples)), targetMs: 1 }));
  }
  return rows;
}

export const convolutionOnWebgpu: Suite = {
  name: 'convolution-webgpu',
  async run(context: Context): Promise<Row[]> {
    const device = await hardwareDevice(context);
    if (!device) return [];
    const cupy = findCupyProgram('convolution');
    if (!cupy) context.skip('the CUDA peers need python3 with CuPy, and an NVIDIA GPU');
    try {
      const limited = await measureLimit(device, context);
      const rows = await frameRows(device, context, limited);
      context.record(...rows);
      for (const layout of [SAMPLE_SIZE, LARGE])
        rows.push(...(await greyRows(device, layout, cupy, context)).map(limited));
      return rows;
    } finally {
      cupy?.remove();
    }
  },
};
