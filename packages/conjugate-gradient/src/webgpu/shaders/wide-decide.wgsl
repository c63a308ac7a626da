// One workgroup adds up what wide-dots.wgsl left. Stage 0 judges the residual and sets β, and stage 1 sets α.
// Imports f64, parameters, scalars, wide-scalars, wide-sums, workgroup-reduce.
// Needs HISTORY_LENGTH, Invocation, joinWorkgroup, WORKGROUP_SIZE.

@group(0) @binding(1) var<storage> parts: array<Value>;
@group(0) @binding(2) var<storage, read_write> wide: WideScalars;
@group(0) @binding(3) var<storage, read_write> scalars: Scalars;

const ZERO = vec2u();
const ONE = vec2u(0u, 0x3ff00000u);
const SIGN = vec2u(0u, F64_SIGN);

// Normal, and with a normal inverse.
fn isPositive(value: vec2u) -> bool {
  return value.y >= 0x00100000u && value.y < 0x7fd00000u;
}

// Of a positive value, within a few roundings. Each of Newton's steps doubles the digits of f32's quotient.
fn inverseOf(value: vec2u) -> vec2u {
  let exponent = (value.y & 0x7ff00000u) - ONE.y;
  let significand = value - vec2u(0u, exponent);
  var inverse = f64FromF32Bits(bitcast<u32>(1.0 / bitcast<f32>(f64ToF32Bits(significand))));
  for (var step = 0u; step < 2u; step++) {
    inverse = f64Add(inverse, f64Multiply(inverse, f64Add(ONE, f64Multiply(significand, inverse) ^ SIGN)));
  }
  return inverse - vec2u(0u, exponent);
}

fn judge(state: ptr<function, State>, rho: vec2u, share: f32, beta: vec2u) {
  let isLeast = share < (*state).leastSquare;
  (*state).square = share;
  (*state).leastSquare = min((*state).leastSquare, share);
  scalars.history[(*state).iterations % HISTORY_LENGTH] = share;
  if (share <= scalars.goal.freshShare) {
    (*state).status = CONVERGED;
  } else if ((*state).iterations >= scalars.goal.maxIterations) {
    (*state).status = AT_LIMIT;
  } else if (!isPositive(rho)) {
    (*state).status = OUT_OF_RANGE;
  }
  wide.factors[0] = Factors(select(beta, ZERO, (*state).iterations == 0u), ONE);
  wide.factors[1] = Factors(select(ONE, ZERO, isLeast), select(ZERO, ONE, isLeast));
  wide.rho = rho;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation) {
  let rank = joinWorkgroup(invocation);
  var own = IDENTITY;
  for (var part = rank; part < parameters.blockCount; part += WORKGROUP_SIZE) {
    own = combine(own, parts[part]);
  }
  let sums = workgroupReduce(rank, own);
  if (rank != 0u) {
    return;
  }

  var state = scalars.directed;
  // The host leaves this status to ask for a start. Squares are kept as shares of the first.
  if (state.status == NEEDS_CORRECTION) {
    state = State(RUNNING, 0u, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0u, 0.0);
    wide.firstSquare = sums.zw;
  }
  if (state.status != RUNNING) {
    return;
  }
  // β or α, and the share, in a loop so that the arithmetic is compiled once.
  let isJudging = parameters.stage == 0u;
  var quotients = array(select(wide.rho, sums.xy, isJudging), sums.zw);
  var divisors = array(select(sums.xy, wide.rho, isJudging), wide.firstSquare);
  for (var i = 0u; i < 2u; i++) {
    quotients[i] = f64Multiply(quotients[i], inverseOf(divisors[i]));
  }

  if (isJudging && isPositive(wide.firstSquare)) {
    // A residual may grow beyond f32's range, and still come back.
    judge(&state, sums.xy, bitcast<f32>(min(f64ToF32Bits(quotients[1]), 0x7f7fffffu)), quotients[0]);
  } else if (!isJudging && isPositive(sums.xy)) {
    wide.factors[2] = Factors(ONE, quotients[0]);
    wide.factors[3] = Factors(ONE, quotients[0] ^ SIGN);
    state.iterations++;
  } else {
    state.status = NO_CURVATURE;
  }
  scalars.directed = state;
}
