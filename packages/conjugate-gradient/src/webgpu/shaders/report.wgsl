// Says how a plan's iteration stands. An x that is not within f32's normal range is no solution.
// Nor is one far below x0, whose rounding errors the iteration's residual does not see.
// Imports measured, scalars.
// Needs WORKGROUP_SIZE.

@group(0) @binding(1) var<storage> scalars: Scalars;
@group(0) @binding(2) var<storage, read_write> status: vec4u;
@group(0) @binding(3) var<storage> largestGuess: u32;

const MOST_GUESS_EXPONENT = 5;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32) {
  let exponent = measuredExponents(rank).x;
  if (rank == 0u) {
    let state = scalars.directed;
    let fits = state.iterations == 0u || (exponent > -127 && exponent < 128);
    let isLost = state.status == CONVERGED && largestGuess > 0u && i32(largestGuess >> 23u) - 127 > exponent + MOST_GUESS_EXPONENT;
    let squares = bitcast<vec2u>(vec2f(state.square, state.firstSquare));
    status = vec4u(select(OUT_OF_RANGE, state.status, fits && !isLost), state.iterations, squares);
  }
}
