import { isDeepStrictEqual } from 'node:util';
import { Session } from '@trefoil/runtime-webgpu';
import { type Cut, type SegmentationTree, segmentImage } from '@trefoil/segmentation-tree';
import { createSegmentImagePlan } from '@trefoil/segmentation-tree/webgpu';
import { type Row, refuseWrong, type Suite, scaled, type Timing, timeContenders } from '../measurement.js';
import { hardwareDevice, timeOnDevice } from '../on-device.js';
import { createCutJudges, FEW_REGIONS } from './cuts.js';
import { hardImages, hasPhoto, judgeSame, NO_PHOTO, photo, type Rgb } from './images.js';
import { peakMemory } from './peak.js';

const LARGE_SAMPLES = 5;
export const PHOTO_DEVICE_TARGET_MS = 2;

async function timePlan(device: GPUDevice, image: Rgb, samples: number): Promise<[Timing, SegmentationTree]> {
  const plan = await createSegmentImagePlan(device, { ...image, type: 'u8', channels: 3 });
  const measure = async (session: Session): Promise<[Timing, SegmentationTree]> => {
    const buffer = (name: keyof typeof plan.bytes): GPUBuffer => session.buffer(name, plan.bytes[name]);
    const buffers = {
      image: buffer('image'),
      summary: buffer('summary'),
      parents: buffer('parents'),
      chosen: buffer('chosen'),
    };
    await session.upload(buffers.image, image.data, { type: 'u8' });
    const timing = await timeOnDevice(
      session,
      buffers.parents,
      (pass) => plan.encode(pass, buffers),
      samples,
      { runs: 5, parts: 1 },
    );
    const read = (name: keyof typeof plan.bytes): Promise<ArrayBuffer> =>
      session.read(buffers[name], plan.bytes[name]);
    const outputs = {
      summary: await read('summary'),
      parents: await read('parents'),
      chosen: await read('chosen'),
    };
    return [timing, plan.decode(outputs, image.data)];
  };
  return Session.run(device, measure).finally(() => plan.destroy());
}

/** Device time and wall time. The tests hold WASM's trees to the contract, and these are held to WASM's. */
export async function timeImage(device: GPUDevice, image: Rgb, samples: number): Promise<Timing[]> {
  const right = await segmentImage(image, { backend: 'wasm' });
  const judge = judgeSame(right);
  const [onDevice, tree] = await timePlan(device, image, samples);
  refuseWrong('the plan', judge(tree));
  if (!isDeepStrictEqual(tree.forest.edges, right.forest.edges)) throw new Error("the plan's forest differs");
  const run = (): Promise<SegmentationTree> => segmentImage(image, { backend: 'webgpu' });
  return [onDevice, ...(await timeContenders([{ name: 'webgpu', run, judge }], samples))];
}

/** From host arrays to host arrays. */
async function timeWholeJob(image: Rgb, samples: number): Promise<Timing> {
  const { forest } = await segmentImage(image, { backend: 'wasm' });
  const run = async (): Promise<Cut> => (await segmentImage(image, { backend: 'webgpu' })).cut(FEW_REGIONS);
  const [timing] = await timeContenders(
    [{ name: 'webgpu', run, judge: createCutJudges(forest)(FEW_REGIONS) }],
    samples,
  );
  return timing;
}

export const segmentationOnWebgpu: Suite = {
  name: 'segmentation-tree-webgpu',
  async run(context): Promise<Row[]> {
    const { samples, skip, progress } = context;
    const device = await hardwareDevice(context);
    if (!device) return [];
    if (!hasPhoto) skip(NO_PHOTO);
    const image = photo();
    const usual = await timeImage(device, image, samples);
    const rows: Row[] = [
      { job: 'photo, 1280×960, device time', ours: usual[0], targetMs: PHOTO_DEVICE_TARGET_MS },
      { job: 'photo, 1280×960, wall time', ours: usual[1], targetMs: 10, notes: peakMemory('webgpu') },
      {
        job: `photo, 1280×960, with a cut of ${FEW_REGIONS.regions} regions, wall time`,
        ours: await timeWholeJob(image, samples),
        targetMs: 60,
      },
    ];
    const compare = async (name: string, own: Rgb, count: number, target: number): Promise<void> => {
      progress(name);
      const scale = own.data.length / image.data.length;
      for (const [i, ours] of (await timeImage(device, own, count)).entries()) {
        const peer = { ...scaled(usual[i], scale), name: 'as many pixels of the photo' };
        rows.push({ job: `${name}, ${i === 0 ? 'device' : 'wall'} time`, ours, peer, target });
      }
    };
    for (const [name, hard] of hardImages(image)) await compare(name, hard, samples, 0.334);
    await compare('photo, 6000×4000', photo(6000, 4000), Math.min(samples, LARGE_SAMPLES), 1);
    return rows;
  },
};
