// Pixels that hold no data take no part in a segmentation: the others are the vertices of a graph.
import { type Image, TrefoilError } from '@trefoil/core';
import { refusal } from '@trefoil/core/internal';
import type { Connectivity, Cut, Graph } from '@trefoil/segmentation-tree';
import type { ImageFile } from './types.js';

/** The label of a pixel that is set aside. */
export const NO_REGION: number = 2 ** 32 - 1;

/** A pixel's later neighbours, as [dx, dy]. The first two are those of 4-connectivity. */
const LATER = [
  [1, 0],
  [0, 1],
  [-1, 1],
  [1, 1],
];

/** 1 for each pixel that is marked as no data or has a NaN. Nothing if there is none. */
export function pixelsToSetAside({
  image: { data, channels },
  noDataPixels,
}: ImageFile): Uint8Array | undefined {
  if (!(data instanceof Float32Array && data.includes(Number.NaN))) return noDataPixels;
  const aside = noDataPixels?.slice() ?? new Uint8Array(data.length / channels);
  for (let i = 0; i < data.length; i++) if (Number.isNaN(data[i])) aside[Math.floor(i / channels)] = 1;
  return aside;
}

/** The other pixels in their order, with an edge between neighbours that weighs their Euclidean distance. */
export function graphOfRest(
  { data, width, height, channels }: Required<Image>,
  aside: Uint8Array,
  connectivity: Connectivity,
): Graph {
  let vertexCount = 0;
  const vertices = new Uint32Array(aside.length).map((_, pixel) =>
    aside[pixel] ? NO_REGION : vertexCount++,
  );
  if (vertexCount === 0) throw new TrefoilError('empty-input', 'every pixel is NaN or marked as no data');
  const infinite = data.findIndex(
    (sample, i) => !Number.isFinite(sample) && !aside[Math.floor(i / channels)],
  );
  if (infinite >= 0) {
    const pixel = Math.floor(infinite / channels);
    throw refusal(
      `the sample at x = ${pixel % width} and y = ${Math.floor(pixel / width)} is ${data[infinite]}, but must be finite or NaN`,
    );
  }

  const ways = LATER.slice(0, connectivity / 2);
  const room = vertexCount * ways.length;
  const [from, to, weights] = [new Uint32Array(room), new Uint32Array(room), new Float64Array(room)];
  let count = 0;
  for (let pixel = 0; pixel < aside.length; pixel++) {
    for (let way = 0; way < ways.length && !aside[pixel]; way++) {
      const x = (pixel % width) + ways[way][0];
      const other = pixel + ways[way][1] * width + ways[way][0];
      if (x < 0 || x >= width || other >= width * height || aside[other]) continue;
      let squares = 0;
      for (let c = 0; c < channels; c++)
        squares += (data[pixel * channels + c] - data[other * channels + c]) ** 2;
      from[count] = vertices[pixel];
      to[count] = vertices[other];
      weights[count++] = Math.sqrt(squares);
    }
  }
  return {
    vertexCount,
    from: from.subarray(0, count),
    to: to.subarray(0, count),
    weights: weights.subarray(0, count),
  };
}

/** From a cut of that graph, a label for each pixel. */
export function spreadCut({ labels, count }: Cut, aside: Uint8Array): Cut {
  let vertex = 0;
  return {
    labels: new Uint32Array(aside.length).map((_, pixel) => (aside[pixel] ? NO_REGION : labels[vertex++])),
    count,
  };
}

/** For a picture: NaN in place of a marker, which would otherwise set the range. Plain u8 and u16 have a range already. */
export function withoutMarkers(source: ImageFile): ImageFile {
  const { image, noDataPixels, maxval, isRetyped } = source;
  if (!noDataPixels || (maxval !== undefined && !isRetyped)) return source;
  const data = Float32Array.from(image.data, (sample, i) =>
    noDataPixels[Math.floor(i / image.channels)] ? Number.NaN : sample,
  );
  return { ...source, image: { ...image, data }, maxval: undefined };
}
