// First kernel of an iteration: judges the residual, then p = z + β p, by direct-fused.wgsl or direct-apart.wgsl.
// Other workgroups still read the old p, so it and the new are two halves of one buffer.
// It leaves `updated` alone, and so can be run once more to judge the last iteration.
// Imports grid, parameters, scalars, sums, workgroup-reduce.
// Needs formDirection, HISTORY_LENGTH, Invocation, joinWorkgroup, PART_LOADS, WORKGROUP_SIZE.

@group(0) @binding(4) var<storage> z: array<f32>;
@group(0) @binding(5) var<storage, read_write> p: array<f32>;
@group(0) @binding(8) var<storage, read_write> scalars: Scalars;

// A recomputed square or ρ this many times the updated one shows that the direction belongs to another residual.
// Multigrid magnifies a smooth difference, which ρ then shows alone.
const RESTART_GROWTH = 4.0;
// A square this many times the updated one shows drift. It is 1 / AIM² of narrow-engine.ts.
const DRIFT_GROWTH = 1.5625;
const MAX_DRIFTS = 4u;
// The square of f32's precision. A residual that has grown by all of that has lost what it started from.
const PRECISION_SQUARE = 0x1p-48f;

var<workgroup> decided: State;
var<private> beta: f32;
var<private> oldHalf: u32;

fn source(column: u32) -> f32 {
  return z[column] + beta * p[oldHalf + column];
}

fn judge(before: State, goal: Goal, rho: f32, square: f32) -> State {
  if (before.status > FRESH) {
    return before;
  }
  let isFresh = before.status == FRESH;
  var state = before;
  state.square = square;
  state.lastRho = rho;
  state.firstSquare = select(before.firstSquare, square, before.firstSquare == 0.0);
  state.freshSquare = select(before.freshSquare, square, isFresh);
  state.largestSquare = select(max(before.largestSquare, square), square, isFresh);
  state.leastSquare = select(min(before.leastSquare, square), square, isFresh);
  if (isFresh && isInRange(square)) {
    let isFirst = before.firstSquare == 0.0;
    let hasHalved = isFirst || square <= before.halvedSquare / 4.0;
    state.bestSquare = select(min(before.bestSquare, square), square, isFirst);
    state.halvedSquare = select(before.halvedSquare, square, hasHalved);
    state.drifts = select(before.drifts + u32(square > DRIFT_GROWTH * before.square), 0u, hasHalved);
  }

  let corrects = goal.correctionShare > 0.0;
  if (!isInRange(square)) {
    state.status = OUT_OF_RANGE;
  } else if (square <= select(goal.updatedShare, goal.freshShare, isFresh) * state.firstSquare) {
    state.status = select(CONVERGED, NEEDS_CORRECTION, corrects & !isFresh);
  } else if (before.iterations >= goal.maxIterations) {
    state.status = AT_LIMIT;
  } else if (corrects && (state.drifts >= MAX_DRIFTS || square * PRECISION_SQUARE > state.bestSquare)) {
    state.status = STALLED;
  } else if (square < goal.correctionShare * state.largestSquare) {
    state.status = NEEDS_CORRECTION;
  } else if (!isInRange(rho) || rho <= 0.0) {
    state.status = OUT_OF_RANGE;
  } else {
    let hasJumped = square > RESTART_GROWTH * before.square || rho > RESTART_GROWTH * before.lastRho;
    let restarts = before.iterations == 0u || (isFresh && hasJumped);
    state.status = RUNNING;
    state.step = select(rho / before.rho, 0.0, restarts);
    state.rho = rho;
  }
  return state;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, grid: Grid) {
  let rank = joinWorkgroup(invocation);
  let before = scalars.updated;
  let goal = scalars.goal;
  var own = IDENTITY;
  for (var load = 0u; load < PART_LOADS; load++) { // unrolled
    let part = rank + load * WORKGROUP_SIZE;
    own += select(IDENTITY, Value(scalars.rhos[part], scalars.squares[part]), part < grid.groups.x);
  }
  let sums = workgroupReduce(rank, own);
  if (rank == 0u) {
    decided = judge(before, goal, sums.x, sums.y);
    if (grid.group.x == 0u) {
      scalars.directed = decided;
      scalars.history[before.iterations % HISTORY_LENGTH] = decided.square;
    }
  }
  let state = workgroupUniformLoad(&decided);
  if (state.status != RUNNING) {
    return;
  }

  beta = state.step;
  oldHalf = (state.iterations % 2u) * parameters.rowCount;
  formDirection(grid, rank);
}
