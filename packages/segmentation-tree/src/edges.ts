// An image or a graph as numbered edges, on the host.
import type { GraphJob, ImageJob, Job } from './job.js';

export interface Edges {
  from(edge: number): number;
  to(edge: number): number;
  /** In the order of the weights, and exact. */
  key(edge: number): number;
}

/** A pixel's later neighbours, as [dx, dy], by the number of directions. */
export const LATER = {
  2: [
    [1, 0],
    [0, 1],
  ],
  4: [
    [1, 0],
    [-1, 1],
    [0, 1],
    [1, 1],
  ],
} as const;

function imageEdges({ data, width, vertexCount, channels, directions, step }: ImageJob): Edges {
  const later = LATER[directions];
  const from = (edge: number): number => Math.floor(edge / directions);
  const to = (edge: number): number => {
    const pixel = from(edge);
    const way = later[edge % directions];
    const x = (pixel % width) + way[0];
    const neighbour = pixel + way[1] * width + way[0];
    return x >= 0 && x < width && neighbour < vertexCount ? neighbour : pixel;
  };
  const key = (edge: number): number => {
    const first = from(edge) * channels;
    const second = to(edge) * channels;
    let sum = 0;
    for (let channel = 0; channel < channels; channel++) {
      const difference = Math.trunc(data[first + channel] / step) - Math.trunc(data[second + channel] / step);
      sum += difference * difference;
    }
    return sum;
  };
  return { from, to, key };
}

function graphEdges({ from, to, weights }: GraphJob): Edges {
  return { from: (edge) => from[edge], to: (edge) => to[edge], key: (edge) => weights[edge] };
}

export function edgesOf(job: Job): Edges {
  return job.kind === 'image' ? imageEdges(job) : graphEdges(job);
}
