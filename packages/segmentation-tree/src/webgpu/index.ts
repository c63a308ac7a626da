// Plans: prepare once on the caller's device, then encode every round on the caller's buffers.
import {
  ELEMENT_TYPES,
  type ElementType,
  type Image,
  layoutOf,
  PIXEL_TYPES,
  type PixelArray,
  type PixelType,
} from '@trefoil/core';
import {
  checkChoice,
  checkDevice,
  checkLayout,
  checkOptionNames,
  invalidArgument,
} from '@trefoil/core/internal';
import type { BufferSlice, Plan } from '@trefoil/runtime-webgpu';
import { checkReadBack, ownRecipe, type ReadBack } from '@trefoil/runtime-webgpu/internal';
import {
  graphJob,
  graphShape,
  type ImageJob,
  type ImageShape,
  imageShape,
  type Job,
  owned,
  type Shape,
} from '../job.js';
import { treeOf } from '../tree.js';
import type { Graph, ImageOptions, SegmentationTree } from '../types.js';
import { loadHosts } from '../wasm/host.js';
import { decodeRounds, decodeSummary, SUMMARY_BYTES } from './outputs.js';
import { treeRecipe } from './recipe.js';

export type Output = 'summary' | 'parents' | 'chosen';

export interface SegmentPlan<Input extends string, Source> extends Plan<Record<Input | Output, BufferSlice>> {
  /** The tree, from the outputs' bytes and from the input, which has the forest's weights. */
  decode(outputs: Record<Output, ReadBack>, source: Source): SegmentationTree;
}

export interface ImagePlanOptions extends ImageOptions, Omit<Image, 'data'> {
  type: PixelType;
  /** For f32: the largest magnitude of a sample, which sets the step that samples are counted in. */
  largest?: number | undefined;
}

export interface GraphPlanOptions {
  vertexCount: number;
  edgeCount: number;
  /** Of the weights. */
  type: ElementType;
}

/** A copy of the first `count` words. */
function wordsOf(outputs: Record<Output, ReadBack>, name: Output, count: number): Uint32Array<ArrayBuffer> {
  const { buffer, byteOffset } = checkReadBack(name, outputs?.[name], 4 * count);
  return new Uint32Array(new Uint8Array(buffer, byteOffset, 4 * count).slice().buffer);
}

async function createPlan<Input extends string, Source>(
  device: GPUDevice,
  shape: Shape,
  jobOf: (source: Source) => Job,
): Promise<SegmentPlan<Input, Source>> {
  checkDevice(device);
  const hostFor = (await loadHosts(false))();
  const { plan } = await ownRecipe<Record<Input | Output, BufferSlice>>(
    device,
    'segment',
    await treeRecipe(device, shape),
  );
  return {
    ...plan,
    decode(outputs, source) {
      const summary = decodeSummary(shape, wordsOf(outputs, 'summary', SUMMARY_BYTES / 4));
      const parents = wordsOf(outputs, 'parents', summary.parentCount);
      const chosen = wordsOf(outputs, 'chosen', summary.chosenCount);
      return treeOf(jobOf(source), decodeRounds(shape, summary, parents, chosen), hostFor);
    },
  };
}

/** The device clamps what is beyond its steps, and a tree of clamped samples must not pass for the image's. */
function jobOfSamples(shape: ImageShape, data: PixelArray): ImageJob {
  const { type } = layoutOf({ ...shape, data }, { mayBeEmpty: true });
  if (type !== shape.type) throw invalidArgument('data', data, `of the plan's type, ${shape.type}`);
  const index = type === 'f32' ? data.findIndex((sample) => !(Math.abs(sample) < 2 ** 24 * shape.step)) : -1;
  if (index >= 0) throw invalidArgument(`data[${index}]`, data[index], "within the plan's largest magnitude");
  return owned({ ...shape, data });
}

export async function createSegmentImagePlan(
  device: GPUDevice,
  options: ImagePlanOptions,
): Promise<SegmentPlan<'image', PixelArray>> {
  checkOptionNames(options, ['type', 'largest']);
  const layout = checkLayout(checkChoice('type', options.type, PIXEL_TYPES), options, 0);
  const shape = imageShape(layout, options, () => {
    const { largest } = options;
    if (typeof largest === 'number' && largest >= 0 && Number.isFinite(Math.fround(largest)))
      return Math.abs(largest);
    throw invalidArgument('largest', largest, 'the largest magnitude that an f32 sample may have');
  });
  return createPlan(device, shape, (data) => jobOfSamples(shape, data));
}

export async function createSegmentGraphPlan(
  device: GPUDevice,
  options: GraphPlanOptions,
): Promise<SegmentPlan<'from' | 'to' | 'weights', Graph>> {
  checkOptionNames(options, ['vertexCount', 'edgeCount', 'type']);
  const shape = graphShape(
    options.vertexCount,
    options.edgeCount,
    checkChoice('type', options.type, ELEMENT_TYPES),
  );
  return createPlan(device, shape, (graph) => {
    const job = graphJob(graph);
    if (job.vertexCount === shape.vertexCount && job.edgeCount === shape.edgeCount && job.type === shape.type)
      return job;
    throw invalidArgument(
      'graph',
      graph,
      `the plan's, of ${shape.vertexCount} vertices and ${shape.edgeCount} edges of ${shape.type} weights`,
    );
  });
}
