// The ends and weights of the edges that the rounds chose.
import { LATER } from './edges.js';
import type { Host } from './host.js';
import type { GraphJob, ImageJob, Job } from './job.js';
import type { Forest } from './types.js';

function readGraph(job: GraphJob, { edges, from, to, weights }: Forest): void {
  for (let i = 0; i < edges.length; i++) {
    const edge = edges[i];
    from[i] = job.from[edge];
    to[i] = job.to[edge];
    weights[i] = job.weights[edge];
  }
}

function weighSamples({ data, channels, step }: ImageJob, { edges, from, to, weights }: Forest): void {
  // Exact, since a step is a power of two.
  const perStep = 1 / step;
  for (let i = 0; i < edges.length; i++) {
    const a = from[i] * channels;
    const b = to[i] * channels;
    let sum = 0;
    for (let channel = 0; channel < channels; channel++) {
      const difference = ((data[a + channel] * perStep) | 0) - ((data[b + channel] * perStep) | 0);
      sum += difference * difference;
    }
    weights[i] = Math.sqrt(sum) * step;
  }
}

function readImage(host: Host, job: ImageJob, forest: Forest): void {
  const { data, type, width, channels, directions } = job;
  const { edges, from, to, weights } = forest;
  const offsets = host.store(Uint32Array.from(LATER[directions], ([dx, dy]) => dy * width + dx));
  const ends = (at: number): [Uint32Array, Uint32Array] => [from.subarray(at), to.subarray(at)];
  host.split('findPixels', edges.length, (at, count) => [
    count,
    edges.subarray(at),
    Math.log2(directions),
    offsets,
    ...ends(at),
  ]);
  if (type === 'u8') {
    const bytes = host.store(data as Uint8Array);
    host.split('weighBytes', edges.length, (at, count) => [
      count,
      ...ends(at),
      bytes,
      channels,
      weights.subarray(at),
    ]);
  } else weighSamples(job, forest);
}

/** Its arrays are the host's. `weights` may be longer than the edges. */
export function forestOf(
  host: Host,
  job: Job,
  edges: Forest['edges'],
  weights: Forest['weights'] = host.doubles(edges.length),
): Forest {
  const [from, to] = [host.words(edges.length), host.words(edges.length)];
  const forest = { vertexCount: job.vertexCount, from, to, weights, edges };
  if (job.kind === 'graph') readGraph(job, forest);
  else host.briefly(() => readImage(host, job, forest));
  return forest;
}
