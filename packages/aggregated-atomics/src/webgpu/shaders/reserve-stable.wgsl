// Room in the output in the order of the tiles, by decoupled look-back: a tile publishes its count, and adds up
// those before it until it meets a running total. WebGPU does not promise that an earlier workgroup makes
// progress, so after MAX_SPINS fruitless looks this one counts the missing tile itself.
// Imports filter.
// Needs firstLaneWith, lane, subgroupWidth, sumOfLanes.

// A flag and a count share one word, since WGSL's atomics order nothing else. 0 means nothing yet.
@group(0) @binding(5) var<storage, read_write> tileStates: array<atomic<u32>>;
// Where each chunk's elements start in the output. A chunk's last tile writes the next one's.
@group(0) @binding(6) var<storage, read_write> chunkStarts: array<u32>;

override MAX_SPINS: u32;
// From one tile's state to the next.
override STATE_WORDS: u32;

const OWN_COUNT = 1u << 30u;
const RUNNING_TOTAL = 2u << 30u;

fn publish(tile: u32, state: u32) {
  if (lane == 0u) {
    atomicMax(&tileStates[tile * STATE_WORDS], state);
  }
}

fn recount(tile: u32) -> u32 {
  var own = 0u;
  for (var index = tile * TILE + lane; index < (tile + 1u) * TILE; index += subgroupWidth) {
    own += u32(keeps(load(index), index));
  }
  return sumOfLanes(own);
}

// How many the chunk's earlier tiles keep. Each lane looks at one, the nearest first.
fn lookBack(tile: u32) -> u32 {
  var total = 0u;
  var remaining = tile;
  var spins = 0u;
  while (remaining > 0u) {
    var state = RUNNING_TOTAL;
    if (lane < remaining) {
      state = atomicLoad(&tileStates[(remaining - 1u - lane) * STATE_WORDS]);
    }
    let firstTotal = firstLaneWith(state >= RUNNING_TOTAL);
    let firstMissing = firstLaneWith(state == 0u);
    total += sumOfLanes(select(0u, state % OWN_COUNT, lane < min(firstTotal + 1u, firstMissing)));
    if (firstTotal < firstMissing) {
      break;
    }
    remaining -= firstMissing;

    spins += u32(firstMissing == 0u);
    if (firstMissing == 0u && spins > MAX_SPINS) {
      remaining--;
      let count = recount(remaining);
      publish(remaining, OWN_COUNT | count);
      total += count;
    }
  }
  return total;
}

// Every lane of the first subgroup calls this. Lane 0 gets where the tile's elements start.
fn reserve(tile: u32, count: u32) -> u32 {
  publish(tile, OWN_COUNT | count);
  let chunkStart = chunkStarts[parameters.chunk];
  let before = lookBack(tile);
  publish(tile, RUNNING_TOTAL | (before + count));

  let start = chunkStart + before;
  if (lane == 0u && (tile + 1u) * TILE >= parameters.count) {
    chunkStarts[parameters.chunk + 1u] = start + count;
    atomicStore(&keptCount, start + count);
  }
  return start;
}
