import { ELEMENT_BYTES, type Options } from '@trefoil/core';
import type { Session } from '@trefoil/runtime-webgpu';
import { deviceFor, inComputePass, runSession, unlessAborted } from '@trefoil/runtime-webgpu/internal';
import { extremumOfNothing, type Job, type Result } from '../job.js';
import { compile, Reducer } from './reducer.js';
import { decodeResult, NO_INDEX, RESULT_BYTES, resultTypesOf } from './results.js';
import { STREAMED_CHUNK_BYTES } from './tuning.js';

/** Streams the inputs through one chunk's worth of device memory, so their size is not limited by the device's. */
async function runWebgpu(device: GPUDevice, job: Job, signal: AbortSignal | undefined): Promise<Result> {
  const { operation, type } = job;
  const resultTypes = resultTypesOf(job);
  // The upload takes far longer than any kernel, so the most accurate one costs nothing.
  const resultType = resultTypes.includes('f64') ? 'f64' : resultTypes[0];
  const compiled = await unlessAborted(compile(device, job, resultType), signal);

  const stream = async (session: Session): Promise<ArrayBuffer> => {
    const reducer = session.guard(
      () => new Reducer(device, compiled, session.buffer.bind(session), STREAMED_CHUNK_BYTES),
    );
    const chunkBytes = reducer.chunks[0].count * ELEMENT_BYTES[type];
    const inputs = job.inputs.map(() => ({ buffer: session.buffer('values', chunkBytes), offset: 0 }));
    const result = {
      buffer: session.buffer('result', RESULT_BYTES[resultType]),
      offset: 0,
      size: RESULT_BYTES[resultType],
    };

    for (const chunk of reducer.chunks) {
      for (const [i, values] of job.inputs.entries()) {
        await session.upload(inputs[i].buffer, values, { type, start: chunk.start, count: chunk.count });
      }
      session.submit(operation, (encoder) =>
        inComputePass(encoder, operation, (pass) => {
          reducer.recordChunk(pass, chunk, inputs);
          if (chunk === reducer.chunks.at(-1)) reducer.recordFinish(pass, result);
        }),
      );
    }
    return session.read(result.buffer, result.size);
  };

  const value = decodeResult(resultType, await runSession(device, stream, signal));
  return operation.startsWith('arg') && value === NO_INDEX ? extremumOfNothing(operation) : value;
}

export async function loadWebgpu(options: Options): Promise<(job: Job) => Promise<Result>> {
  const device = await deviceFor(options);
  return (job) => runWebgpu(device, job, options.signal);
}
