// Decoupled look-back: a tile publishes its own total, and combines those before it until it meets a running total.
// WebGPU does not promise that an earlier workgroup makes progress, so after MAX_SPINS fruitless looks this one works out
// the missing total itself. The order of operations varies, so `combine` must be exact. Its identity is 0.
// totalOfTile(tile) gives a lane's part of a tile's total, and combineLanes gives every lane all their parts combined.
// Needs combine, combineLanes, firstLaneWith, IS_SHORT, lane, totalOfTile.

// WGSL's atomics order nothing else, so a total shares its word with a flag. 0 means nothing yet. Unless IS_SHORT, a
// total needs all 32 bits, and its top two go with another flag into a second word.
@group(0) @binding(8) var<storage, read_write> tileStates: array<atomic<u32>>;

override MAX_SPINS: u32;
// From one tile's state to the next.
override STATE_WORDS: u32;

const OWN_TOTAL = 1u << 30u;
const RUNNING_TOTAL = 2u << 30u;
const FLAGS = OWN_TOTAL | RUNNING_TOTAL;

fn publish(tile: u32, flag: u32, total: u32) {
  if (lane == 0u) {
    atomicMax(&tileStates[tile * STATE_WORDS], flag | (total & ~FLAGS));
    if (!IS_SHORT) {
      atomicMax(&tileStates[tile * STATE_WORDS + 1u], flag | (total >> 30u));
    }
  }
}

// The flag, and the total. Parts of two different totals are no state.
fn stateOf(tile: u32) -> vec2u {
  let low = atomicLoad(&tileStates[tile * STATE_WORDS]);
  var high = FLAGS;
  if (!IS_SHORT) {
    high = atomicLoad(&tileStates[tile * STATE_WORDS + 1u]);
  }
  return vec2u(low & high & FLAGS, (high << 30u) | (low & ~FLAGS));
}

// Every lane of one subgroup calls this, and gets the earlier tiles combined. Each looks at one, the nearest first.
fn lookBack(tile: u32, own: u32) -> u32 {
  publish(tile, OWN_TOTAL, own);
  var before = 0u;
  var remaining = tile;
  var spins = 0u;
  while (remaining > 0u) {
    var state = vec2u(RUNNING_TOTAL, 0u);
    if (lane < remaining) {
      state = stateOf(remaining - 1u - lane);
    }
    let firstTotal = firstLaneWith(state.x == RUNNING_TOTAL);
    let firstMissing = firstLaneWith(state.x == 0u);
    before = combine(before, combineLanes(select(0u, state.y, lane < min(firstTotal + 1u, firstMissing))));
    if (firstTotal < firstMissing) {
      break;
    }
    remaining -= firstMissing;

    spins += u32(firstMissing == 0u);
    if (firstMissing == 0u && spins > MAX_SPINS) {
      remaining--;
      let missing = combineLanes(totalOfTile(remaining));
      publish(remaining, OWN_TOTAL, missing);
      before = combine(before, missing);
    }
  }
  publish(tile, RUNNING_TOTAL, combine(before, own));
  return before;
}
