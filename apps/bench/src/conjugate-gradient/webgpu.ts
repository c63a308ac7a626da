import { solve } from '@trefoil/conjugate-gradient';
import { createSolvePlan } from '@trefoil/conjugate-gradient/webgpu';
import { Session } from '@trefoil/runtime-webgpu';
import { buildCudaProgram, type CudaProgram } from '../cuda.js';
import { type Context, type Row, refuseWrong, type Suite, summarise, type Timing } from '../measurement.js';
import { hardwareDevice, timeOnDevice } from '../on-device.js';
import {
  bytesOf,
  iterationBytes,
  judgeIterate,
  network,
  type Problem,
  poisson,
  scrambledMesh,
} from './problems.js';

/** A run is the start and this many iterations, and a sample is RUNS of them back to back. */
const ITERATIONS = 100;
const RUNS = 4;
/** As the solver submits them, so that the device works while the host encodes. */
const ITERATIONS_PER_SUBMISSION = 25;

export function buildCudaIterations(): Promise<CudaProgram | undefined> {
  return buildCudaProgram('conjugate-gradient', ['cusparse', 'cublas']);
}

async function timeIterations(
  device: GPUDevice,
  { matrix, b: ones }: Problem,
  samples: number,
): Promise<{ onDevice: Timing; wall: Timing; x: Float32Array }> {
  const plan = await createSolvePlan(device, matrix, {
    preconditioner: 'none',
    tolerance: 0,
    maxIterations: ITERATIONS,
  });
  const measure = async (session: Session): ReturnType<typeof timeIterations> => {
    const [b, x, status] = ['b', 'x', 'status'].map((name) => session.buffer(name, 4 * ones.length));
    await session.upload(b, ones, { type: 'f32' });
    const encode = (pass: GPUComputePassEncoder): void => plan.encode(pass, { b, x, status });
    const onDevice = await timeOnDevice(session, x, encode, samples, { runs: RUNS, parts: ITERATIONS });
    const { iterations } = plan.decode(await session.read(status, plan.statusBytes));
    if (iterations !== ITERATIONS) throw new Error(`the plan stopped after ${iterations} iterations`);

    const wallTimes: number[] = [];
    while (wallTimes.length < samples) {
      const start = performance.now();
      for (let run = 0; run < RUNS; run++) {
        session.submit('start', (encoder) => plan.encodeStart(encoder, { b }));
        for (let done = 0; done < ITERATIONS; done += ITERATIONS_PER_SUBMISSION) {
          session.submit('iterations', (encoder) =>
            plan.encodeIterations(encoder, ITERATIONS_PER_SUBMISSION),
          );
        }
      }
      session.submit('finish', (encoder) => plan.encodeFinish(encoder, { x, status }));
      await session.read(status, plan.statusBytes);
      wallTimes.push((performance.now() - start) / RUNS / ITERATIONS);
    }
    return {
      onDevice,
      wall: summarise('webgpu', wallTimes),
      x: new Float32Array(await session.read(x, 4 * ones.length)),
    };
  };
  return Session.run(device, measure).finally(() => plan.destroy());
}

export async function iterationRows(
  device: GPUDevice,
  problem: Problem,
  cuda: CudaProgram | undefined,
  samples: number,
  targets: number[],
): Promise<Row[]> {
  const { matrix, b, name } = problem;
  const sizes = [matrix.rowCount, matrix.values.length, samples, RUNS, ITERATIONS];
  const peer = cuda?.run<{ deviceMs: number[]; wallMs: number[] }>(
    bytesOf(matrix.rowOffsets, matrix.columns, Float32Array.from(matrix.values)),
    sizes,
  );
  const { onDevice, wall, x } = await timeIterations(device, problem, samples);
  const earlier = await solve(matrix, b, {
    backend: 'wasm',
    preconditioner: 'none',
    maxIterations: ITERATIONS / 2,
    keep: 'last',
  });
  refuseWrong('webgpu', judgeIterate(problem, x, earlier.x));
  if (cuda) refuseWrong('cuSPARSE', judgeIterate(problem, new Float32Array(cuda.output('.x')), earlier.x));
  const bytes = iterationBytes(problem, 4);
  return [
    {
      job: `CG iteration, ${name}, device time`,
      bytes,
      ours: onDevice,
      peer: peer && summarise('CUDA graph', peer.deviceMs),
      target: targets[0],
    },
    {
      job: `CG iteration, ${name}, wall time`,
      bytes,
      ours: wall,
      peer: peer && summarise('CUDA graph', peer.wallMs),
      target: targets[1],
    },
  ];
}

export const cgOnWebgpu: Suite = {
  name: 'conjugate-gradient-webgpu',
  async run(context: Context): Promise<Row[]> {
    const { samples, skip, progress } = context;
    const device = await hardwareDevice(context);
    if (!device) return [];
    const cuda = await buildCudaIterations();
    if (!cuda) skip('the CUDA peer needs nvcc and an NVIDIA GPU');
    try {
      const rows: Row[] = [];
      const targets: [Problem, number[]][] = [
        [poisson(128), [2, 1]],
        [poisson(1024), [2]],
        [poisson(2048), [1.2]],
        [poisson(100, 3), []],
        [scrambledMesh(1024), [1.5]],
        [network(20), []],
      ];
      for (const [problem, own] of targets) {
        progress(`iterations on ${problem.name}`);
        rows.push(...(await iterationRows(device, problem, cuda, samples, own)));
      }
      return rows;
    } finally {
      cuda?.remove();
    }
  },
};
