// The options' names, and the words of SciPy, CuPy, JAX, PETSc and Eigen that must not be passed over.
import { ARRAY_NAMES, checkOptionNames, type ForeignNames, ifArray, synonyms } from '@trefoil/core/internal';

const isNumber = (value: unknown): boolean => typeof value === 'number';
const GUESSES = 'guess initialguess xinit xinitial initialx';

const SOLVER_NAMES: ForeignNames = {
  ...synonyms('tol rtol reltol relativetolerance', 'tolerance'),
  ...synonyms(
    'atol abstol absolutetolerance',
    (value) => value !== 0 && 'left out: tolerance is relative, so give this over |b| as tolerance',
  ),
  ...synonyms('maxiter maxiters maxit maxits itmax maxnumiterations', 'maxIterations'),
  ...synonyms('precond precon pc pctype', 'preconditioner'),
  // A number called m is more likely a size.
  m: (value) => !isNumber(value) && "left out: preconditioner may be 'jacobi', 'amg' or 'none'",
  ...synonyms('callback monitor oniteration', (value) => typeof value === 'function' && 'onProgress'),
  ...synonyms(`${GUESSES} initial`, ifArray('x0')),
  ...synonyms('out into', ARRAY_NAMES.out),
};

const AT_ENCODE = 'left out here: give encode a buffer as x0';

const PLAN_NAMES: ForeignNames = {
  ...SOLVER_NAMES,
  x0: AT_ENCODE,
  ...synonyms(GUESSES, AT_ENCODE),
  initial: ifArray(AT_ENCODE),
  ...synonyms(
    'callback monitor oniteration onprogress',
    (value) => typeof value === 'function' && 'left out: read the status after encodeFinish',
  ),
  nullspace: 'left out: a plan projects nothing, so give it a b that has a solution',
  keep: (value) => value === 'best' && 'left out: a plan gives its last x',
};

const PRODUCT_NAMES: ForeignNames = {
  ...synonyms('out into y', ARRAY_NAMES.out),
  ...synonyms(
    'transpose transposed trans',
    (value) => value === true && 'left out: pass the transposed matrix',
  ),
  alpha: (value) => isNumber(value) && value !== 1 && 'left out: the result is A x',
};

const SETUP_OPTIONS = ['preconditioner', 'diagonal', 'size', 'nullSpace'];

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
  checkOptionNames({ ...(buffers as object) }, ['x0', 'values'], synonyms(GUESSES, 'x0'));
}

export function checkProductNames(options: unknown): void {
  checkOptionNames(options, [], PRODUCT_NAMES);
}
