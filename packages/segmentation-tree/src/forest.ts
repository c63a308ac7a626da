// The ends and weights of the edges that the rounds chose. Unlike closures, methods stay inlined in a loop that has met
// both images and graphs.
import type { PixelArray } from '@trefoil/core';
import { LATER } from './edges.js';
import type { GraphJob, ImageJob, Job } from './job.js';
import type { Forest } from './types.js';

export interface EdgeReader {
  from(edge: number): number;
  to(edge: number): number;
  weight(edge: number): number;
}

/** A chosen edge is no loop, so it never leaves the image. */
class ImageReader implements EdgeReader {
  readonly #data: PixelArray;
  readonly #channels: number;
  readonly #isColour: boolean;
  readonly #step: number;
  readonly #perStep: number;
  readonly #wayBits: number;
  readonly #offsets: Int32Array;

  constructor({ data, type, width, channels, directions, step }: ImageJob) {
    this.#data = data;
    this.#channels = channels;
    this.#isColour = type !== 'f32' && (channels === 3 || channels === 4);
    this.#step = step;
    // Exact, since a step is a power of two.
    this.#perStep = 1 / step;
    this.#wayBits = Math.log2(directions) | 0;
    this.#offsets = Int32Array.from(LATER[directions], ([dx, dy]) => dy * width + dx);
  }

  from(edge: number): number {
    return edge >> this.#wayBits;
  }

  to(edge: number): number {
    return (edge >> this.#wayBits) + this.#offsets[edge & ((1 << this.#wayBits) - 1)];
  }

  weight(edge: number): number {
    const data = this.#data;
    const channels = this.#channels;
    const first = this.from(edge) * channels;
    const second = this.to(edge) * channels;
    // The usual images take half as long without the loop.
    if (this.#isColour) {
      const red = data[first] - data[second];
      const green = data[first + 1] - data[second + 1];
      const blue = data[first + 2] - data[second + 2];
      const alpha = channels === 4 ? data[first + 3] - data[second + 3] : 0;
      return Math.sqrt(red * red + green * green + blue * blue + alpha * alpha);
    }
    const perStep = this.#perStep;
    let sum = 0;
    for (let channel = 0; channel < channels; channel++) {
      const difference = ((data[first + channel] * perStep) | 0) - ((data[second + channel] * perStep) | 0);
      sum += difference * difference;
    }
    return Math.sqrt(sum) * this.#step;
  }
}

class GraphReader implements EdgeReader {
  readonly #job: GraphJob;

  constructor(job: GraphJob) {
    this.#job = job;
  }

  from(edge: number): number {
    return this.#job.from[edge];
  }

  to(edge: number): number {
    return this.#job.to[edge];
  }

  weight(edge: number): number {
    return this.#job.weights[edge];
  }
}

export function readerOf(job: Job): EdgeReader {
  return job.kind === 'image' ? new ImageReader(job) : new GraphReader(job);
}

export function forestOf(job: Job, edges: Forest['edges']): Forest {
  const reader = readerOf(job);
  const [from, to] = [new Uint32Array(edges.length), new Uint32Array(edges.length)];
  const weights = new Float64Array(edges.length);
  for (let i = 0; i < edges.length; i++) {
    const edge = edges[i];
    from[i] = reader.from(edge);
    to[i] = reader.to(edge);
    weights[i] = reader.weight(edge);
  }
  return { vertexCount: job.vertexCount, from, to, weights, edges };
}
