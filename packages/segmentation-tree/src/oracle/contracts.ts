import type { ElementType, Image, PixelType } from '@trefoil/core';
import { boundarySizes, type Contract, defineContract, type NamedCase, seeds } from '@trefoil/oracle';
import fc from 'fast-check';
import type { Connectivity, Graph, SegmentationTree } from '../types.js';
import {
  GRAPH_PATTERNS,
  type GraphDraw,
  generateGraph,
  generateImage,
  IMAGE_PATTERNS,
  type ImageDraw,
  WEIGHT_PATTERNS,
} from './inputs.js';
import { judgeTree } from './judge.js';
import { trueGraph, trueImageGraph } from './truth.js';

export interface ImageContractOptions {
  type?: PixelType | undefined;
  channels?: number | undefined;
  connectivity?: Connectivity | undefined;
  /** The default is 20,000. */
  maxPixels?: number | undefined;
}

export function imageDomain<Input>(
  { type = 'u8', channels = 3, maxPixels = 20_000 }: ImageContractOptions,
  build: (image: Required<Image>) => Input,
): { generator: fc.Arbitrary<Input>; cases: NamedCase<Input>[] } {
  const inputOf = (draw: Omit<ImageDraw, 'type' | 'channels'>): Input =>
    build(generateImage({ ...draw, type, channels }));
  const named = (pattern: ImageDraw['pattern'], width: number, height: number): NamedCase<Input> => ({
    name: `${pattern}, ${width} × ${height}`,
    input: () => inputOf({ pattern, width, height, seed: 4 }),
  });
  const side = Math.floor(Math.sqrt(maxPixels));
  const generator = fc
    .record({
      pattern: fc.constantFrom(...IMAGE_PATTERNS, 'speckle', 'hills'),
      long: boundarySizes(1, Math.min(maxPixels, 4 * side)),
      short: boundarySizes(1, side),
      isTall: fc.boolean(),
      seed: seeds(),
    })
    .map(({ long, short, isTall, ...draw }) => {
      const fitting = Math.min(short, Math.floor(maxPixels / long));
      return inputOf({ ...draw, width: isTall ? fitting : long, height: isTall ? long : fitting });
    });
  const cases = [
    named('flat', 1, 1),
    named('checkerboard', 2, 2),
    named('speckle', 5, 3),
    named('flat', maxPixels, 1),
    named('ruler', 1, maxPixels),
    named('spiral', side, side),
    named('speckle', side, side),
  ];
  return { generator, cases };
}

/** The contract of `segmentImage`. */
export function createImageTreeContract(
  options: ImageContractOptions = {},
): Contract<Image & { connectivity: Connectivity }, SegmentationTree> {
  const { connectivity = 4 } = options;
  return defineContract({
    name: 'segmentImage',
    ...imageDomain<Image & { connectivity: Connectivity }>(options, (image) => ({ ...image, connectivity })),
    judge: (image, tree) => judgeTree(trueImageGraph(image, connectivity), tree),
  });
}

/** The contract of `segmentGraph`. `type` is that of the weights. */
export function createGraphTreeContract({
  type = 'f64',
  maxVertices = 10_000,
}: {
  type?: ElementType;
  maxVertices?: number;
} = {}): Contract<Graph, SegmentationTree> {
  const named = (
    pattern: GraphDraw['pattern'],
    weights: GraphDraw['weights'],
    vertexCount: number,
    edgeCount = vertexCount,
  ): NamedCase<Graph> => ({
    name: `${pattern}, ${weights} weights, ${vertexCount} vertices, ${edgeCount} edges`,
    input: () => generateGraph({ pattern, weights, vertexCount, edgeCount, type, seed: 1 }),
  });
  return defineContract({
    name: 'segmentGraph',
    generator: fc
      .record({
        pattern: fc.constantFrom(...GRAPH_PATTERNS),
        weights: fc.constantFrom(...WEIGHT_PATTERNS),
        vertexCount: boundarySizes(1, maxVertices),
        density: fc.constantFrom(1, 0.5, 3),
        seed: seeds(),
      })
      .map(({ density, ...draw }) =>
        generateGraph({ ...draw, type, edgeCount: Math.floor(density * draw.vertexCount) }),
      ),
    cases: [
      named('path', 'equal', 0),
      named('path', 'equal', 1),
      named('path', 'equal', 3, 0),
      named('path', 'extreme', 40, 120),
      named('islands', 'ruler', maxVertices),
      named('path', 'falling', maxVertices, maxVertices - 1),
      named('path', 'ruler', 2 ** Math.floor(Math.log2(maxVertices))),
    ],
    judge: (graph, tree) => judgeTree(trueGraph(graph), tree),
  });
}
