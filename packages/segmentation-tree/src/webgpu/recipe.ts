// Every round that the input can need, with no decision on the host. Those past the last do nothing.
import { STORED_ARRAYS } from '@trefoil/core';
import {
  type BufferSpec,
  buffersOf,
  checkBindingSize,
  type Recipe,
  type Shader,
  type Step,
} from '@trefoil/runtime-webgpu/internal';
import type { Shape } from '../job.js';
import { SUMMARY_BYTES } from './outputs.js';
import { shadersFor, weightWordsOf } from './shaders.js';
import { tuningFor } from './tuning.js';

export interface TreeRecipe extends Recipe {
  /** Where in the steps each round ends. */
  roundEnds: number[];
}

const ROUND_BYTES = 16;

/** Whole words, and at least an element of any binding. */
function padded(bytes: number): number {
  return Math.max(8, 4 * Math.ceil(bytes / 4));
}

function inputsOf(shape: Shape): Record<string, BufferSpec> {
  const { vertexCount, edgeCount } = shape;
  const elementBytes = STORED_ARRAYS[shape.type].BYTES_PER_ELEMENT;
  const input = (bytes: number): number => Math.max(elementBytes, 4, 4 * Math.ceil(bytes / 4));
  return shape.kind === 'image'
    ? buffersOf({ image: input(vertexCount * shape.channels * elementBytes) })
    : buffersOf({
        from: input(4 * edgeCount),
        to: input(4 * edgeCount),
        weights: input(elementBytes * edgeCount),
      });
}

export async function treeRecipe(device: GPUDevice, shape: Shape): Promise<TreeRecipe> {
  const { vertexCount, edgeCount } = shape;
  const tuning = tuningFor(device);
  const isImage = shape.kind === 'image';
  const workgroups = Math.min(
    tuning.maxWorkgroups,
    Math.ceil(Math.max(1, vertexCount, edgeCount) / (tuning.workgroupSize * tuning.items)),
  );
  // An image's first round compares no weights in memory, and at least halves the segments.
  const choosers = isImage ? Math.floor(vertexCount / 2) : vertexCount;
  const inputs = inputsOf(shape);
  const outputs = buffersOf({
    summary: SUMMARY_BYTES,
    parents: padded(8 * vertexCount),
    chosen: padded(4 * choosers),
  });
  const scratch = buffersOf({
    labels: padded(4 * vertexCount),
    roots: padded(4 * vertexCount),
    choices: padded(8 * vertexCount),
    lightest: padded(4 * weightWordsOf(shape) * choosers),
    tallies: 8 * workgroups,
  });
  // Rounds take turns on two of these. An edge that a round joins along is gone from the next list, which leaves room for the length.
  const sides = [0, 1].map(() => buffersOf({ round: ROUND_BYTES, list: padded(4 * edgeCount) }));
  const sizes = Object.values({ ...inputs, ...outputs, ...scratch, ...sides[0] }).map(({ size }) => size);
  checkBindingSize(device, "this tree's largest array", Math.max(...sizes));

  const shaders = await shadersFor(device, shape);
  const all = {
    vertexCount,
    edgeCount,
    ...(isImage && {
      width: shape.width,
      stepExponent: Math.round(Math.log2(shape.step)) + 150,
      directions: shape.directions,
    }),
  };
  const step = (shader: Shader, bindings: Step['bindings'], parameters?: Step['parameters']): Step => ({
    shader,
    parameters,
    bindings,
    workgroups: [shader === shaders.start ? 1 : workgroups],
  });
  const { summary, parents, chosen, labels, roots, choices, lightest, tallies } = { ...outputs, ...scratch };
  const ends = { firstEnds: inputs.from, secondEnds: inputs.to };
  const edges = { ...ends, weights: inputs.weights, image: inputs.image };

  const sets = sides.map(({ round, list }, parity) => {
    const { round: next, list: nextList } = sides[1 - parity];
    return {
      choose: Array.from({ length: weightWordsOf(shape) + 2 }, (_, word) =>
        step(shaders.choose, { round, list, labels, lightest, choices, ...edges }, { ...all, word }),
      ),
      hook: step(shaders.hook, { round, choices, roots, tallies }),
      jump: step(shaders.jump, { round, roots }),
      finish: [
        step(shaders.number, { round, tallies, roots, choices, parents, chosen, next, summary }, all),
        step(shaders.relabel, { round, next, roots, parents, labels, lightest, choices, nextList }, all),
        step(shaders.contract, { next, list, labels, nextList, ...ends }, isImage ? all : undefined),
      ],
    };
  });
  const steps = [
    step(shaders.start, { ...sides[0], summary }, all),
    step(shaders.open, { choices, ...(!isImage && { lightest, summary }), ...edges }, all),
  ];
  const roundEnds: number[] = [];
  // Segments that have neighbours at least halve.
  for (let most = vertexCount; most > 1; most = Math.floor(most / 2)) {
    const { choose, hook, jump, finish } = sets[roundEnds.length % 2];
    steps.push(...(isImage && most === vertexCount ? [] : choose), hook);
    for (let reach = 1; reach < most - 1; reach *= tuning.hops + 1) steps.push(jump);
    roundEnds.push(steps.push(...finish));
  }
  return { inputs, outputs, steps, roundEnds };
}
