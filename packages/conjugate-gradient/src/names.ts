// The options' names, and the words of SciPy, CuPy, JAX, PETSc and Eigen that must not be passed over.
import { ARRAY_NAMES, checkOptionNames, type ForeignNames, ifArray } from '@trefoil/core/internal';

function each(words: string, rule: ForeignNames[string]): ForeignNames {
  return Object.fromEntries(words.split(' ').map((word) => [word, rule]));
}

const isNumber = (value: unknown): boolean => typeof value === 'number';
const GUESSES = 'guess initialguess xinit xinitial initialx';

const SOLVER_NAMES: ForeignNames = {
  ...each('tol rtol reltol relativetolerance', 'tolerance'),
  ...each(
    'atol abstol absolutetolerance',
    (value) => value !== 0 && 'left out: tolerance is relative, so give this over |b| as tolerance',
  ),
  ...each('maxiter maxiters maxit maxits itmax maxnumiterations', 'maxIterations'),
  ...each('precond precon pc pctype', 'preconditioner'),
  // A number called m is more likely a size.
  m: (value) => !isNumber(value) && "left out: preconditioner may be 'jacobi', 'amg' or 'none'",
  ...each('callback monitor oniteration', (value) => typeof value === 'function' && 'onProgress'),
  ...each(`${GUESSES} initial`, ifArray('x0')),
  ...each('out into', ARRAY_NAMES.out),
};

const FROM_ZERO = 'left out: a plan starts from zeros, so solve for b − A x0 and add x0';
const START_NAMES: ForeignNames = { x0: FROM_ZERO, ...each(GUESSES, FROM_ZERO), initial: ifArray(FROM_ZERO) };

const PLAN_NAMES: ForeignNames = {
  ...SOLVER_NAMES,
  ...START_NAMES,
  ...each(
    'callback monitor oniteration onprogress',
    (value) => typeof value === 'function' && 'left out: read the status after encodeFinish',
  ),
  keep: (value) => value === 'best' && 'left out: a plan gives its last x',
};

const PRODUCT_NAMES: ForeignNames = {
  ...each('out into y', ARRAY_NAMES.out),
  ...each('transpose transposed trans', (value) => value === true && 'left out: pass the transposed matrix'),
  alpha: (value) => isNumber(value) && value !== 1 && 'left out: the result is A x',
};

const SETUP_OPTIONS = ['preconditioner', 'diagonal', 'size'];

export function checkSolverNames(options: unknown): void {
  const known = [
    'tolerance',
    'maxIterations',
    'x0',
    'keep',
    'onProgress',
    'signal',
    'workers',
    ...SETUP_OPTIONS,
  ];
  checkOptionNames(options, known, SOLVER_NAMES);
}

export function checkPlanNames(options: unknown): void {
  checkOptionNames(options, ['maxIterations', 'tolerance', 'preconditioner'], PLAN_NAMES);
}

/** The buffers of a solve plan. What is no object is left for the check of each buffer. */
export function checkPlanBuffers(buffers: unknown): void {
  checkOptionNames({ ...(buffers as object) }, [], START_NAMES);
}

export function checkProductNames(options: unknown): void {
  checkOptionNames(options, [], PRODUCT_NAMES);
}
