import { JOBS } from '@trefoil/cli/dist/jobs/list.js';
import { isUnavailable } from '@trefoil/core';
import { check, type Report } from '@trefoil/oracle';
import { findFaults, shaderPort } from '@trefoil/oracle/webgpu';
import { requestDevice } from '@trefoil/runtime-webgpu';
import { counted } from '../../format.js';
import type { Tell } from '../../tasks/protocol.js';
import { NO_JOB, subgroupSizesOf } from './choices.js';
import { type Verdict, verdictOfCheck, verdictOfFaults } from './verdict.js';

export interface Submission {
  job: string;
  source: string;
  subgroups: string;
  /** By default a new one. */
  seed?: number;
}

type Told = Tell<{ verdict: Verdict }>;

/** As the command does: on the sanitizer, and then on the GPU if there is one that can run the shader. */
async function checkJob({ job, source, subgroups, seed }: Submission, tell: Told): Promise<Report<object>> {
  const contract = await JOBS[job].load({});
  const settings = { subgroupSizes: subgroupSizesOf(subgroups), traces: true };
  const checkOn = (device?: GPUDevice): Promise<Report<object>> =>
    check(contract, shaderPort(contract, source, { ...settings, device }), {
      seed,
      onProgress: ({ stage, calls }) =>
        tell.progress(stage === 'searching' ? `${counted(calls, 'run')} passed` : 'Shrinking a failure'),
    });
  try {
    // A device for this check alone, since a shader may hang or lose it.
    const device = await requestDevice({ features: ['subgroups', 'shader-f16'] });
    return await checkOn(device).finally(() => device.destroy());
  } catch (error) {
    if (!isUnavailable(error)) throw error;
    // With no device named, the oracle makes do with the sanitizer.
    return checkOn();
  }
}

export async function checkShader(submission: Submission, tell: Told): Promise<void> {
  const { job, source, subgroups } = submission;
  tell.progress('Compiling');
  if (job !== NO_JOB)
    return tell.result({ verdict: verdictOfCheck(await checkJob(submission, tell), submission) });
  const report = await findFaults(source, {
    subgroupSizes: subgroupSizesOf(subgroups),
    onProgress: () => tell.progress('Running'),
  });
  tell.result({ verdict: verdictOfFaults(report) });
}
