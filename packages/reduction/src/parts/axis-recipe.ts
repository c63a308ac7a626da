// The steps of shaders/parts/axis.wgsl. With few outputs, or an input of several bindings, each output is reduced in parts.
import { bytesOf } from '@trefoil/core/internal';
import {
  buffersOf,
  chunkLength,
  linkShader,
  type Recipe,
  type Step,
  spanOf,
  splitIntoChunks,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { RESULT_BYTES, type ResultType } from '../webgpu/results.js';
import type { AxisTask } from './job.js';
import { type PartShaders, partShadersFor } from './shaders.js';

/** The most loads that one invocation adds in a row, which the bound of a variance rests on. */
const MAX_IN_A_ROW = 2 ** 12;

/** The outputs at a time where the input has several bindings. This bounds the scratch memory. */
const MAX_CHUNKED_OUTPUTS = 2 ** 20;

const QUAD_BYTES = 16;

interface Teams {
  memberBits: number;
  apartBits: number;
  /** Workgroups for all the outputs. */
  groups: number;
}

function teamsOf(
  { workgroupSize, run, perMember, contiguous, items }: PartShaders,
  outputs: number,
  length: number,
  inner: number,
): Teams {
  const [sizeBits, innerBits] = [Math.log2(workgroupSize), Math.ceil(Math.log2(inner))];
  const mostBits = sizeBits - Math.min(innerBits, Math.log2(run));
  // A few neighbours read one row even if each gets little of it, so that they use whole cache lines.
  const wanted = Math.max(length / perMember, Math.min(length / items, contiguous / inner));
  const memberBits = Math.max(0, Math.min(Math.floor(Math.log2(wanted)), mostBits));
  const groups = Math.ceil(outputs / 2 ** (sizeBits - memberBits));
  return { memberBits, apartBits: Math.min(innerBits, sizeBits - memberBits), groups };
}

export function axisRecipe(
  device: GPUDevice,
  task: AxisTask,
  resultType: ResultType,
): Recipe & { roundingDepth: number } {
  const { type, partCount, inner, ddof } = task;
  // From here on, an element is all that one load takes.
  const isQuads = inner === 1 && (task.length * bytesOf(type)) % QUAD_BYTES === 0;
  const bytes = isQuads ? QUAD_BYTES : bytesOf(type);
  const [count, length] = [task.count, task.length].map((own) => (own * bytesOf(type)) / bytes);
  const shaders = partShadersFor(device, task, resultType, isQuads);
  const [resultBytes, { valueBytes }] = [RESULT_BYTES[resultType], shaders];
  const { values, result, none } = buffersOf({
    values: bytes * count,
    result: resultBytes * partCount,
    none: 64,
  });
  const [first, second] = [wgsl.axisElements, wgsl.axisPartials].map((source, i) =>
    linkShader(
      `${task.operation} of ${type} along an axis: step ${i + 1}`,
      wgsl.axis,
      source,
      isQuads ? wgsl.packQuad : wgsl.packElement,
      shaders.common,
    ),
  );
  const chunks = count > 0 ? splitIntoChunks(count, chunkLength(device, bytes)) : [{ start: 0, count }];
  const mostPartials = chunkLength(device, valueBytes);
  const most = chunks.length > 1 ? Math.min(mostPartials, MAX_CHUNKED_OUTPUTS) : Number.POSITIVE_INFINITY;
  const limit = device.limits.maxComputeWorkgroupsPerDimension;
  const partials = { label: 'partials', size: 0 };
  let roundingDepth = 0;

  const windows = splitIntoChunks(partCount, Math.min(most, chunkLength(device, resultBytes)));
  const steps = windows.flatMap((window): Step[] => {
    const { groups, ...teams } = teamsOf(shaders, window.count, length, inner);
    const perMember = length / 2 ** teams.memberBits;
    const wanted = Math.max(
      Math.min(shaders.workgroups / groups, perMember / shaders.perMember),
      perMember / MAX_IN_A_ROW,
    );
    const parts = Math.max(1, Math.floor(Math.min(wanted, mostPartials / window.count, limit)));
    const placeOf = (output: number): number =>
      Math.floor(output / inner) * length * inner + (output % inner);
    const [low, high] = [
      placeOf(window.start),
      placeOf(window.start + window.count - 1) + (length - 1) * inner,
    ];
    const touched = chunks.filter(
      ({ start, count: own }) => count === 0 || (start <= high && low < start + own),
    );
    const isLast = parts === 1 && touched.length === 1;
    if (!isLast) partials.size = Math.max(partials.size, valueBytes * parts * window.count);
    // A team counts as if it added one term at a time, since WGSL may reassociate.
    const depth = 4 * Math.ceil(perMember / parts) + 1 + 2 ** teams.memberBits + touched.length + parts;
    roundingDepth = Math.max(roundingDepth, depth);

    const outputs = { result: spanOf(result, window, resultBytes), partials: isLast ? none : partials };
    const reading = touched.map(
      (chunk, i): Step => ({
        shader: first,
        parameters: {
          ...{ ...teams, length, inner, ddof, firstOutput: window.start, outputCount: window.count },
          ...{ chunkStart: chunk.start, chunkLength: chunks.length > 1 ? chunk.count : 0 },
          ...{ isLast, isLaterChunk: i > 0 },
        },
        bindings: { ...outputs, values: spanOf(values, chunk, bytes) },
        workgroups: [Math.min(groups, shaders.maxWorkgroups, limit), parts],
      }),
    );
    if (isLast) return reading;
    const { groups: joining, ...joiners } = teamsOf(
      { ...shaders, perMember: 1, run: 1 },
      window.count,
      parts,
      window.count,
    );
    const parameters = {
      ...joiners,
      length: parts,
      inner: window.count,
      outputCount: window.count,
      ddof,
      isLast: true,
    };
    const workgroups = [Math.min(joining, shaders.maxWorkgroups, limit)] as const;
    return [...reading, { shader: second, parameters, bindings: outputs, workgroups }];
  });
  return { inputs: { values }, outputs: { result }, steps, roundingDepth };
}
