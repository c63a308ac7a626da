import { JOBS } from '@trefoil/cli/dist/jobs/list.js';
import { check } from '@trefoil/oracle';
import { shaderPort } from '@trefoil/oracle/webgpu';
import { requestDevice } from '@trefoil/runtime-webgpu';
import { counted } from '../../format.js';
import type { Tell } from '../../tasks/protocol.js';
import { type Findings, findingsOf } from './findings.js';

export interface Submission {
  job: string;
  source: string;
  /** By default a new one. */
  seed?: number;
}

export async function checkShader(
  { job, source, seed }: Submission,
  tell: Tell<{ findings: Findings }>,
): Promise<void> {
  tell.progress('Compiling');
  const contract = await JOBS[job].load({});
  // A device for this check alone, since a shader may hang or lose it.
  const device = await requestDevice({ features: ['subgroups', 'shader-f16'] });
  try {
    const report = await check(contract, shaderPort(contract, source, { device }), {
      seed,
      onProgress: ({ stage, calls }) =>
        tell.progress(stage === 'searching' ? `${counted(calls, 'run')} passed` : 'Shrinking a failure'),
    });
    tell.result({ findings: findingsOf(report) });
  } finally {
    device.destroy();
  }
}
