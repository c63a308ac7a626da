import { basename, extname } from 'node:path';
import { PRECONDITIONERS, type Preconditioner, type Solution, solve } from '@trefoil/conjugate-gradient';
import { type Backend, type Options, TrefoilError } from '@trefoil/core';
import { refusal } from '@trefoil/core/internal';
import { writeMatrixMarketVector } from '@trefoil/formats';
import { Command, Option } from 'commander';
import { compute } from '../compute/compute.js';
import {
  atLeast,
  type ComputeFlags,
  examples,
  parseInteger,
  parseNumber,
  withComputeFlags,
} from '../compute/options.js';
import { checkArrayOutput, writeArray } from '../files/array-output.js';
import { withTextFlags } from '../files/data-file.js';
import { readMatrixFile, readVectorFile, type VectorFlags, withMatrixLimits } from '../files/matrix-file.js';
import { withNpzFlags } from '../files/npz-file.js';
import { framed, nameOf } from '../files/read.js';
import { checkWritable, replaceFile } from '../files/replace-file.js';
import { EXIT } from '../process/exit.js';
import { note, progress } from '../show/output.js';

interface SolveFlags extends ComputeFlags, VectorFlags {
  rhs?: string;
  x0?: string;
  tolerance: number;
  maxIterations?: number;
  preconditioner: Preconditioner | 'auto';
  output?: string;
  plot?: string;
}

const PROGRESS_MS = 100;

const FAILURES: Readonly<Record<Solution['reason'], string>> = {
  converged: '',
  'max-iterations': 'it ran out of iterations',
  stagnated: 'rounding errors keep the residual from falling',
  'not-positive-definite': 'the matrix is not positive definite',
};

async function readVector(path: string, length: number, flags: VectorFlags): Promise<Float64Array> {
  const vector = await readVectorFile(path, flags);
  const bad = vector.findIndex((element) => !Number.isFinite(element));
  if (vector.length === length && bad < 0) return vector;
  const fault =
    bad < 0
      ? `it has ${vector.length} values, but the matrix has ${length} rows`
      : `value ${bad + 1} is ${vector[bad]}, but must be finite`;
  throw new TrefoilError('invalid-file', `${nameOf(path)}: ${fault}`);
}

/** The library counts rows and columns from 0, and Matrix Market from 1. NumPy's users are told so. */
function inFileTerms(path: string, error: unknown): unknown {
  const { matrix } = (error as TrefoilError).subject ?? {};
  if (typeof matrix !== 'object') return matrix ? framed(error, `${nameOf(path)}: `) : error;
  const counting = /\.np[yz]$/i.test(path) ? ' (counted from 1)' : '';
  const message = `${nameOf(path)}: the entry at row ${matrix.row + 1}, column ${matrix.column + 1}${counting} ${matrix.fault}`;
  return new TrefoilError('invalid-argument', message, { cause: error });
}

function describe({ converged, reason, iterations, relativeResidual }: Solution): string {
  const outcome = `${iterations} iteration${iterations === 1 ? '' : 's'}, relative residual ${relativeResidual.toExponential(2)}`;
  return converged ? `converged: ${outcome}` : `NOT CONVERGED, since ${FAILURES[reason]}: ${outcome}`;
}

async function preparePlot(path: string): Promise<void> {
  if (extname(path).toLowerCase() !== '.svg') throw refusal(`${path}: the extension must be .svg`);
  await checkWritable(path);
}

function saveVector(path: string, x: Float64Array): Promise<void> {
  if (/\.mtx$/i.test(path)) return replaceFile(path, writeMatrixMarketVector(x));
  return writeArray(path, 'float64', (append) => append(x));
}

async function solveFile(path: string, flags: SolveFlags): Promise<void> {
  const { tolerance, maxIterations, preconditioner, output, plot, column } = flags;
  if (column !== undefined && flags.rhs === undefined) throw refusal('--column is for the file of --rhs');
  if (output !== undefined) await checkArrayOutput(output, ['.mtx']);
  if (plot !== undefined) await preparePlot(plot);
  progress(`reading ${nameOf(path)}`);
  const matrix = await readMatrixFile(path, flags);
  const size = matrix.rowCount;
  const b =
    flags.rhs === undefined ? new Float64Array(size).fill(1) : await readVector(flags.rhs, size, flags);
  const x0 =
    flags.x0 === undefined ? undefined : await readVector(flags.x0, size, { ...flags, column: undefined });

  const curves: { name: string; history: number[] }[] = [];
  const run = async (where: Options): Promise<Solution> => {
    const backends: Backend[] = [];
    let shownAt = 0;
    progress(`setting up ${size} unknowns`);
    const solution = await solve(matrix, b, {
      ...{ ...where, tolerance, maxIterations, preconditioner, x0 },
      onBackend(backend) {
        if (backends.push(backend) > 1)
          note(`${backends.at(-2)} could get no further; going on with ${backend}`);
        where.onBackend?.(backend);
      },
      onProgress({ iteration, relativeResidual }) {
        if (performance.now() - shownAt < PROGRESS_MS) return;
        shownAt = performance.now();
        progress(
          `${backends.at(-1)}: iteration ${iteration}, relative residual ${relativeResidual.toExponential(1)}, to reach ${tolerance}`,
        );
      },
    }).catch((error: unknown) => Promise.reject(inFileTerms(path, error)));
    if (!solution.converged) process.exitCode = EXIT.checkFailed;
    curves.push({ name: `${backends.join(', then ')}: ${solution.reason}`, history: solution.history });
    return solution;
  };

  await compute<Solution>(
    {
      run,
      async createJudge() {
        const { judgeSolution } = await import('@trefoil/conjugate-gradient/oracle');
        return (solution) => judgeSolution(matrix, b, tolerance, solution);
      },
      async save({ x }) {
        if (output !== undefined) await saveVector(output, x);
        if (plot === undefined) return;
        const { plotConvergence } = await import('../show/convergence-plot.js');
        const title = `${basename(nameOf(path))}, preconditioner ${preconditioner}`;
        await replaceFile(plot, Buffer.from(plotConvergence(title, curves, tolerance)));
      },
      fields: ({ converged, reason, iterations, relativeResidual }) => ({
        converged,
        reason,
        iterations,
        relativeResidual,
        output,
      }),
      describe,
      outcome: ({ converged }) => converged,
    },
    flags,
  );
}

export function solveCommand(): Command {
  const command = new Command('solve')
    .description('Solve A x = b for a symmetric positive definite matrix, by conjugate gradients')
    .argument(
      '<matrix>',
      "Matrix Market (.mtx, .mtx.gz), SciPy's sparse .npz, or dense .npy or .npz; - for standard input",
    )
    .option('--rhs <file>', 'b, from .mtx, .npy, .npz or a column of text (default: all ones)')
    .option(
      '--column <name>',
      "which column of b's text file, by name or by number from 1; or which array of its .npz",
    )
    .option('--x0 <file>', 'where to start (default: zeros)')
    .option('--tolerance <t>', 'of |b − Ax| / |b|', atLeast(0, parseNumber), 1e-8)
    .option(
      '--max-iterations <n>',
      '(default: ten times the rows, and at least 1000)',
      atLeast(0, parseInteger),
    )
    .addOption(
      new Option('--preconditioner <name>', 'amg is algebraic multigrid')
        .choices([...PRECONDITIONERS, 'auto'])
        .default('jacobi'),
    )
    .option('-o, --output <file>', 'x, as .mtx, .npy, .csv, .tsv or .txt')
    .option('--plot <file>', 'the residual at each iteration, as .svg');
  return withTextFlags(withComputeFlags(withNpzFlags(withMatrixLimits(command)), 'auto'))
    .addHelpText(
      ...examples(
        'solve stiffness.mtx --rhs load.npy -o x.npy',
        'solve system.npz --array A --rhs system.npz --column b',
        'solve grid.mtx.gz --preconditioner amg --plot convergence.svg',
      ),
    )
    .action(solveFile);
}
