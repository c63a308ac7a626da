// Whole solves from host arrays to host arrays, and what a simulation does between them.
import {
  createSolver,
  type Options,
  type Preconditioner,
  type SolverOptions,
  solve,
} from '@trefoil/conjugate-gradient';
import { type CudaProgram, findCupyProgram, findPythonProgram } from '../cuda.js';
import {
  type Context,
  type Row,
  refuseWrong,
  remembering,
  type Suite,
  summarise,
  type Timing,
  timeContenders,
} from '../measurement.js';
import { hardwareDevice } from '../on-device.js';
import { bytesOf, judgeSolved, MAX_SAMPLES, type Problem, varyingMesh } from './problems.js';

const MESHES = [
  { side: 100, axes: 3, overCupy: 1.25 },
  { side: 1024, axes: 2, overCupy: 5 },
];

/** Shifts of the mesh's phase. A link's weight, of 0.1 to 1.9, moves by up to 0.09 or 0.86. */
const CHANGES = { small: 0.1, large: 1 };
type Update = [Preconditioner, keyof typeof CHANGES];
/** Jacobi's update does the same work for any change. */
const UPDATES: readonly Update[] = [
  ['jacobi', 'large'],
  ['amg', 'small'],
  ['amg', 'large'],
];

function timePeer(program: CudaProgram, name: 'CuPy' | 'PyAMG', problem: Problem, samples: number): Timing {
  const { rowCount, rowOffsets, columns, values } = problem.matrix;
  const args = [rowCount, values.length, samples, Number(name === 'CuPy')];
  const { wallMs } = program.run<{ wallMs: number[] }>(bytesOf(values, rowOffsets, columns), args);
  refuseWrong(name, judgeSolved(problem, new Float64Array(program.output('.x')), 2));
  return summarise(name, wallMs);
}

async function timeWhole(
  problem: Problem,
  options: SolverOptions,
  samples: number,
): Promise<Pick<Row, 'ours' | 'notes'>> {
  let iterations = 0;
  const run = async (): Promise<Float64Array> => {
    const solution = await solve(problem.matrix, problem.b, options);
    iterations = solution.iterations;
    return solution.x;
  };
  const judge = remembering((x: Float64Array) => judgeSolved(problem, x));
  const [ours] = await timeContenders([{ name: String(options.backend), run, judge }], samples, 2);
  return { ours, notes: `${iterations} iterations` };
}

/** Each update gives every link of the mesh another weight. The solve after it is timed too, since older levels may slow it. */
async function updateRows(
  { side, axes }: (typeof MESHES)[number],
  [preconditioner, change]: Update,
  on: Options,
  samples: number,
): Promise<Row[]> {
  const [problem, next] = [0, CHANGES[change]].map((phase) => varyingMesh(side, axes, phase));
  const times: Record<'set-up' | 'update' | 'solve' | 'solve after it', number[]> = {
    'set-up': [],
    update: [],
    solve: [],
    'solve after it': [],
  };
  const timed = async <Result>(name: keyof typeof times, work: () => Promise<Result>): Promise<Result> => {
    const start = performance.now();
    const result = await work();
    times[name].push(performance.now() - start);
    return result;
  };
  const judges = [problem, next].map((own) => remembering((x: Float64Array) => judgeSolved(own, x)));
  let notes = '';
  for (let sample = 0; sample <= samples; sample++) {
    const solver = await timed('set-up', () => createSolver(problem.matrix, { ...on, preconditioner }));
    const first = await timed('solve', () => solver.solve(problem.b));
    await timed('update', () => solver.update(next.matrix.values));
    const second = await timed('solve after it', () => solver.solve(next.b));
    solver.destroy();
    for (const [i, { x }] of [first, second].entries()) refuseWrong(preconditioner, judges[i](x));
    notes = `${second.iterations} iterations, and ${first.iterations} before`;
  }
  // The first sample is a warm-up.
  const timing = (name: keyof typeof times): Timing => summarise(name, times[name].slice(1));
  return [
    {
      job: `${preconditioner} update, ${change} change, ${problem.name}`,
      ours: timing('update'),
      peer: timing('set-up'),
      target: 3,
    },
    {
      job: `${preconditioner} solve after it, ${change} change, ${problem.name}`,
      notes,
      ours: timing('solve after it'),
      peer: { ...timing('solve'), name: 'after a set-up' },
    },
  ];
}

export const solvesOnWebgpu: Suite = {
  name: 'solve-webgpu',
  async run(context: Context): Promise<Row[]> {
    if (!(await hardwareDevice(context))) return [];
    const [cupy, samples, on] = [
      findCupyProgram('whole-solve'),
      Math.min(context.samples, 2 * MAX_SAMPLES),
      { backend: 'webgpu' } as const,
    ];
    if (!cupy) context.skip('the peer needs CuPy and an NVIDIA GPU');
    const rows: Row[] = [];
    try {
      for (const mesh of MESHES) {
        const problem = varyingMesh(mesh.side, mesh.axes);
        context.progress(problem.name);
        const peer = cupy && timePeer(cupy, 'CuPy', problem, Math.min(samples, MAX_SAMPLES));
        for (const preconditioner of ['auto', 'jacobi', 'amg'] as const) {
          const own = await timeWhole(problem, { ...on, preconditioner }, samples);
          rows.push({
            job: `whole solve by ${preconditioner}, ${problem.name}`,
            ...own,
            peer,
            target: preconditioner === 'auto' ? mesh.overCupy : undefined,
          });
        }
        for (const update of UPDATES)
          rows.push(...(await updateRows(mesh, update, on, Math.min(samples, MAX_SAMPLES))));
      }
    } finally {
      cupy?.remove();
    }
    return rows;
  },
};

/** The peer takes ten seconds for each. */
const MAX_CPU_SAMPLES = 3;

export const solvesOnWasm: Suite = {
  name: 'solve-wasm',
  async run(context: Context): Promise<Row[]> {
    const [pyamg, samples] = [
      findPythonProgram('whole-solve', 'import pyamg'),
      Math.min(context.samples, MAX_CPU_SAMPLES),
    ];
    if (!pyamg) context.skip('the peer needs PyAMG');
    const [on, rows] = [{ backend: 'wasm', workers: 1 } as const, [] as Row[]];
    try {
      for (const mesh of MESHES) {
        const problem = varyingMesh(mesh.side, mesh.axes);
        context.progress(problem.name);
        const peer = pyamg && timePeer(pyamg, 'PyAMG', problem, samples);
        rows.push({
          job: `whole solve by auto, ${problem.name}`,
          ...(await timeWhole(problem, { ...on, preconditioner: 'auto' }, samples)),
          peer,
          target: 3,
        });
        // Jacobi takes twenty seconds on the flat mesh.
        for (const update of UPDATES.filter(([name]) => mesh.axes === 3 || name !== 'jacobi'))
          rows.push(...(await updateRows(mesh, update, on, samples)));
      }
    } finally {
      pyamg?.remove();
    }
    return rows;
  },
};
