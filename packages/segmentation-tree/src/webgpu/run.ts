import type { Options } from '@trefoil/core';
import type { Session } from '@trefoil/runtime-webgpu';
import { isSoftwareDevice, runRecipe, type SessionRecipe, targetFor } from '@trefoil/runtime-webgpu/internal';
import type { HostFor } from '../host.js';
import { type Job, owned } from '../job.js';
import { treeOf } from '../tree.js';
import type { SegmentationTree } from '../types.js';
import { loadHosts } from '../wasm/host.js';
import { decodeRounds, decodeSummary, SUMMARY_BYTES, type Summary } from './outputs.js';
import { type TreeRecipe, treeRecipe } from './recipe.js';

/** The device starts on these while the next are encoded. */
const STEPS_PER_SUBMISSION = 48;
/** Fewer steps of a large input go together, so that an abort leaves the device little to finish. */
const VISITS_PER_SUBMISSION = { hardware: 2 ** 29, software: 2 ** 22 };

function stepsPerSubmission(device: GPUDevice, { vertexCount, edgeCount }: Job): number {
  const visits = VISITS_PER_SUBMISSION[isSoftwareDevice(device) ? 'software' : 'hardware'];
  return Math.min(STEPS_PER_SUBMISSION, Math.ceil(visits / (vertexCount + edgeCount)));
}

async function run(
  session: Session,
  recipe: TreeRecipe & SessionRecipe,
  job: Job,
  hostFor: HostFor,
): Promise<SegmentationTree> {
  const { steps, roundEnds, buffers, submit } = recipe;
  if (job.kind === 'image') await session.upload(buffers.image, job.data, { type: job.type });
  else for (const name of ['from', 'to', 'weights'] as const) await session.upload(buffers[name], job[name]);

  const stride = stepsPerSubmission(session.device, job);

  let own: Job | undefined;
  const runSteps = async (start: number, end: number): Promise<Summary> => {
    for (let at = start; at < end; at += stride) {
      submit(steps.slice(at, Math.min(end, at + stride)));
      await session.pace();
    }
    // The pixels are copied while the device works.
    own ??= owned(job);
    return decodeSummary(job, new Uint32Array(await session.read(buffers.summary, SUMMARY_BYTES)));
  };
  // A round usually quarters the segments, so half of the rounds are seldom needed.
  const usualRounds = Math.ceil(roundEnds.length / 2) + 1;
  const usualEnd = roundEnds[usualRounds - 1] ?? steps.length;
  let summary = await runSteps(0, usualEnd);
  if (summary.counts[usualRounds - 1] > 1) summary = await runSteps(usualEnd, steps.length);

  const parents = new Uint32Array(await session.read(buffers.parents, 4 * summary.parentCount));
  const chosen = new Uint32Array(await session.read(buffers.chosen, 4 * summary.chosenCount));
  return treeOf(own as Job, decodeRounds(job, summary, parents, chosen), hostFor);
}

export async function loadWebgpu(options: Options): Promise<(job: Job) => Promise<SegmentationTree>> {
  const target = await targetFor(options);
  const hostFor = (await loadHosts(true))(options.workers);
  return (job) =>
    runRecipe(target, treeRecipe(target.device, job), (session, own) => run(session, own, job, hostFor));
}
