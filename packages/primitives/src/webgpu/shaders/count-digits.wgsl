// Counts each digit in a tile.
// Imports digits, grid.
// Needs COPIES, isBadKey, ITEMS, Key, reportBadKey, WORKGROUP_SIZE.

@group(0) @binding(2) var<storage, read_write> tileCounts: array<u32>;

const NONE = 0xffffffffu;

// Neighbouring invocations use different copies.
var<workgroup> counts: array<atomic<u32>, DIGITS * COPIES>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, grid: Grid) {
  let tile = groupNumber(grid);
  if (tile * TILE >= parameters.count) {
    if (tile < parameters.ownTiles && rank < parameters.digitCount) {
      tileCounts[cellOf(rank, tile)] = 0u;
    }
    return;
  }
  let first = tile * TILE + rank;
  var own: array<Key, ITEMS>;
  for (var item = 0u; item < ITEMS; item++) { // unrolled
    own[item] = load(first + item * WORKGROUP_SIZE);
  }
  var ownBadKey = NONE;
  for (var item = 0u; item < ITEMS; item++) { // unrolled
    let index = first + item * WORKGROUP_SIZE;
    if (index < parameters.count) {
      atomicAdd(&counts[digitOf(own[item]) * COPIES + rank % COPIES], 1u);
      ownBadKey = min(ownBadKey, select(NONE, index, isBadKey(own[item])));
    }
  }
  if (ownBadKey != NONE) {
    reportBadKey(parameters.firstIndex + ownBadKey);
  }
  workgroupBarrier();

  if (rank < parameters.digitCount) {
    var count = 0u;
    for (var copy = 0u; copy < COPIES; copy++) {
      count += atomicLoad(&counts[rank * COPIES + (copy + rank) % COPIES]);
    }
    tileCounts[cellOf(rank, tile)] = count;
  }
}
