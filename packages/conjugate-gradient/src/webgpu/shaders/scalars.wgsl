// The iteration's scalars, which stay on the device; scalars.ts is the host's side of this layout.
// A dot product is left as one part from each workgroup. Every workgroup of the next kernel adds the parts up for
// itself, in the same order, so all reach the same decision and no dispatch is spent on a scalar.
// Needs HISTORY_LENGTH, MAX_WORKGROUPS.

const RUNNING = 0u;
// The residual was recomputed, and is not yet judged.
const FRESH = 1u;
// The rest stop the iteration: its kernels then change nothing.
const CONVERGED = 2u;
const NEEDS_CORRECTION = 3u;
const AT_LIMIT = 4u;
const NO_CURVATURE = 5u;
const OUT_OF_RANGE = 6u;
// Corrections no longer help.
const STALLED = 7u;

// "Square" is that of the weighted residual's norm.
struct State {
  status: u32,
  iterations: u32,
  rho: f32,
  // β as direct.wgsl leaves it, α as update.wgsl does.
  step: f32,
  square: f32,
  firstSquare: f32,
  // Of the residual that was last recomputed, and the extremes since.
  freshSquare: f32,
  largestSquare: f32,
  leastSquare: f32,
  // Of all recomputed residuals: the least, the last to halve the one before, and how many since then showed drift.
  bestSquare: f32,
  halvedSquare: f32,
  drifts: u32,
  // Of the residual that was last judged, which after a correction is the one that it replaced.
  lastRho: f32,
}

struct Goal {
  maxIterations: u32,
  // Shares of firstSquare, for a fresh residual and for an updated one.
  freshShare: f32,
  updatedShare: f32,
  // The share of largestSquare at which f32's errors need correcting.
  correctionShare: f32,
  // Brings the weighted norm near 1.
  weightScale: f32,
  // If not, all weights are 1.
  isWeighted: u32,
}

struct Scalars {
  goal: Goal,
  // Each kernel reads the state that the other wrote, so none reads what its own first workgroup writes.
  directed: State,
  updated: State,
  // A ring of the squares after each iteration.
  history: array<f32, HISTORY_LENGTH>,
  rhos: array<f32, MAX_WORKGROUPS>,
  squares: array<f32, MAX_WORKGROUPS>,
  curvatures: array<f32, MAX_WORKGROUPS>,
}

// By the bits, since WGSL may assume that there is no NaN. Beyond 2^126, a division is unspecified.
fn isInRange(value: f32) -> bool {
  return (bitcast<u32>(value) & 0x7fffffffu) < 0x7e800000u;
}
