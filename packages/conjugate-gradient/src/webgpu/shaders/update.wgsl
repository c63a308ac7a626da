// Second kernel of an iteration: α = ρ / p·q, x += α p and r −= α q, with the norms of the new r.
// Imports grid, parameters, residual-sums, scalars, sums, workgroup-reduce.
// Needs Invocation, joinWorkgroup, PART_LOADS, WORKGROUP_SIZE.

@group(0) @binding(1) var<storage> p: array<f32>;
@group(0) @binding(2) var<storage> q: array<f32>;
@group(0) @binding(3) var<storage, read_write> x: array<f32>;
// The x of the least residual since the last correction.
@group(0) @binding(4) var<storage, read_write> leastX: array<f32>;

var<workgroup> decided: State;

fn judge(before: State, curvature: f32) -> State {
  var state = before;
  if (before.status != RUNNING) {
    return state;
  }
  if (!isInRange(curvature)) {
    state.status = OUT_OF_RANGE;
  } else if (curvature <= 0.0) {
    state.status = NO_CURVATURE;
  } else {
    state.step = before.rho / curvature;
    state.iterations++;
  }
  return state;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, grid: Grid) {
  let rank = joinWorkgroup(invocation);
  let before = scalars.directed;
  let goal = scalars.goal;
  var own = 0.0;
  for (var load = 0u; load < PART_LOADS; load++) { // unrolled
    let part = rank + load * WORKGROUP_SIZE;
    own += select(0.0, scalars.curvatures[part], part < grid.groups.x);
  }
  let sums = workgroupReduce(rank, Value(own, 0.0));
  if (rank == 0u) {
    decided = judge(before, sums.x);
    if (grid.group.x == 0u) {
      scalars.updated = decided;
    }
  }
  let state = workgroupUniformLoad(&decided);
  if (state.status != RUNNING) {
    return;
  }

  let half = (state.iterations % 2u) * parameters.rowCount;
  let isLeast = state.square <= state.leastSquare;
  for (var row = grid.group.x * WORKGROUP_SIZE + rank; row < parameters.rowCount; row += grid.groups.x * WORKGROUP_SIZE) {
    let old = x[row];
    let next = old + state.step * p[half + row];
    setResidual(row, r[row] - state.step * q[row], goal);
    x[row] = next;
    if (isLeast) {
      leastX[row] = old;
    }
  }
  storeSums(grid, rank);
}
