// The arguments, checked.
import {
  ELEMENT_ARRAYS,
  type ElementArray,
  type ElementType,
  elementTypeOf,
  type Image,
  type ImageLayout,
  layoutOf,
  type PixelArray,
  STORED_ARRAYS,
  TrefoilError,
} from '@trefoil/core';
import {
  checkChoice,
  checkInteger,
  checkOptionNames,
  checkStillThere,
  type ForeignNames,
  ifArray,
  invalidArgument,
  tagOf,
} from '@trefoil/core/internal';
import { CONNECTIVITIES, type Graph, type ImageOptions } from './types.js';

/** Every edge's number then fits 30 bits. */
export const MAX_VERTICES: number = 2 ** 28;
const MAX_EDGES = 2 ** 30;

const FOREIGN: ForeignNames = {
  neighbors: 'connectivity',
  neighbours: 'connectivity',
  structure: ifArray('connectivity'),
  mask: ifArray('left out: to leave pixels out, give segmentGraph the edges of the others'),
  weights: ifArray('left out: to weigh edges yourself, use segmentGraph'),
};

export interface ImageShape extends Omit<ImageLayout, 'alpha'> {
  kind: 'image';
  vertexCount: number;
  /** Edge `pixel × directions + d` leads to the pixel's d-th later neighbour, or is a loop where that is outside. */
  directions: 2 | 4;
  edgeCount: number;
  /** Samples count as whole numbers of this, rounded toward zero. */
  step: number;
}

export interface GraphShape {
  kind: 'graph';
  vertexCount: number;
  edgeCount: number;
  /** Of the weights. */
  type: ElementType;
}

export interface ImageJob extends ImageShape {
  data: PixelArray;
}

export interface GraphJob extends GraphShape {
  from: Uint32Array;
  to: Uint32Array;
  weights: ElementArray;
}

export type Shape = ImageShape | GraphShape;
export type Job = ImageJob | GraphJob;

/** f32's spacing at this magnitude. Samples are then below 2^24 steps, and a squared distance fits an f64 exactly. */
export function stepOf(largest: number): number {
  const [bits] = new Uint32Array(Float32Array.of(largest).buffer);
  return 2 ** (Math.max(bits >>> 23, 1) - 150);
}

/** `largest` is the largest magnitude of f32 samples. */
export function imageShape(layout: ImageLayout, options: ImageOptions, largest: () => number): ImageShape {
  checkOptionNames(options, ['connectivity'], FOREIGN);
  const directions = checkChoice('connectivity', options.connectivity ?? 4, CONNECTIVITIES) === 4 ? 2 : 4;
  const { type, width, height, channels } = layout;
  const vertexCount = width * height;
  if (vertexCount > MAX_VERTICES)
    throw new TrefoilError(
      'limit-exceeded',
      `the image has ${width} × ${height} pixels, but may have at most ${MAX_VERTICES}`,
    );
  const step = type === 'f32' ? stepOf(largest()) : 1;
  return {
    kind: 'image',
    type,
    width,
    height,
    channels,
    vertexCount,
    directions,
    edgeCount: vertexCount * directions,
    step,
  };
}

function largestSample({ data }: Image, { width, channels }: ImageLayout): number {
  let largest = 0;
  for (let i = 0; i < data.length; i++) {
    if (Math.abs(data[i]) <= largest) continue;
    largest = Math.abs(data[i]);
    if (Number.isFinite(largest)) continue;
    const pixel = Math.floor(i / channels);
    throw invalidArgument(
      `data[${i}], at x = ${pixel % width} and y = ${Math.floor(pixel / width)},`,
      data[i],
      'finite',
    );
  }
  return largest;
}

/** It has the caller's own pixels. */
export function imageJob(image: Image, options: ImageOptions): ImageJob {
  const layout = layoutOf(image, { mayBeEmpty: true });
  const { connectivity } = image as ImageOptions;
  if (connectivity !== undefined && connectivity !== (options?.connectivity ?? 4))
    throw invalidArgument("the image's connectivity", connectivity, 'among the options, where it is read');
  return { ...imageShape(layout, options, () => largestSample(image, layout)), data: image.data };
}

/** A job that a tree can keep, since nobody else has its arrays. */
export function owned<Own extends Job>(job: Own): Own {
  if (job.kind === 'graph') return job;
  checkStillThere(job.data, job.vertexCount * job.channels);
  return { ...job, data: new STORED_ARRAYS[job.type](job.data) };
}

function checkEnds(name: 'from' | 'to', { [name]: ends, weights, vertexCount }: Graph): Uint32Array {
  if (!/^((Uint|Int)(8|16|32))?Array$/.test(tagOf(ends)))
    throw invalidArgument(name, ends, 'an array of integers');
  if (ends.length !== weights.length)
    throw invalidArgument(`the length of ${name}`, ends.length, `that of weights, ${weights.length}`);
  for (let i = 0; i < ends.length; i++) {
    if (!(Number.isInteger(ends[i]) && ends[i] >= 0 && ends[i] < vertexCount))
      throw invalidArgument(
        `${name}[${i}]`,
        ends[i],
        `a whole number below vertexCount, ${vertexCount}, and at least 0`,
      );
  }
  return new Uint32Array(ends);
}

export function graphShape(vertexCount: number, edgeCount: number, type: ElementType): GraphShape {
  return {
    kind: 'graph',
    vertexCount: checkInteger('vertexCount', vertexCount, 0, MAX_VERTICES),
    edgeCount: checkInteger('the number of edges', edgeCount, 0, MAX_EDGES),
    type,
  };
}

/** It has copies of the arrays. */
export function graphJob(graph: Graph): GraphJob {
  if (typeof graph !== 'object' || graph === null)
    throw invalidArgument('graph', graph, '{ vertexCount, from, to, weights }');
  const { vertexCount, weights } = graph;
  const type = Array.isArray(weights) ? 'f64' : elementTypeOf(weights as Float64Array, 'weights');
  const shape = graphShape(vertexCount, weights.length, type);
  for (let i = 0; i < weights.length; i++) {
    if (typeof weights[i] !== 'number' || Number.isNaN(weights[i]))
      throw invalidArgument(`weights[${i}]`, weights[i], 'a number that is not NaN');
  }
  return {
    ...shape,
    from: checkEnds('from', graph),
    to: checkEnds('to', graph),
    weights: new ELEMENT_ARRAYS[type](weights),
  };
}
