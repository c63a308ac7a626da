// Counts each digit in a range of tiles, and notes for each tile how many the range had before it.
// Imports digits.
// Needs COPIES, isBadKey, ITEMS, Key, reportBadKey, WORKGROUP_SIZE.

@group(0) @binding(2) var<storage, read_write> tileStarts: array<u32>;
@group(0) @binding(3) var<storage, read_write> rangeCounts: array<u32>;

const NONE = 0xffffffffu;

// Neighbouring invocations use different copies.
var<workgroup> counts: array<atomic<u32>, DIGITS * COPIES>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, @builtin(workgroup_id) group: vec3u) {
  var ownBadKey = NONE;
  var count = 0u;
  for (var tile = group.x * parameters.rangeTiles; tile < (group.x + 1u) * parameters.rangeTiles && tile * TILE < parameters.count; tile++) {
    let first = tile * TILE + rank;
    var own: array<Key, ITEMS>;
    for (var item = 0u; item < ITEMS; item++) { // unrolled
      own[item] = load(first + item * WORKGROUP_SIZE);
    }
    if (rank < parameters.digitCount) {
      tileStarts[cellOfTile(rank, tile)] = count;
    }
    workgroupBarrier();
    for (var item = 0u; item < ITEMS; item++) { // unrolled
      let index = first + item * WORKGROUP_SIZE;
      if (index < parameters.count) {
        atomicAdd(&counts[digitOf(own[item]) * COPIES + rank % COPIES], 1u);
        ownBadKey = min(ownBadKey, select(NONE, index, isBadKey(own[item])));
      }
    }
    workgroupBarrier();
    count = 0u;
    for (var copy = 0u; copy < COPIES && rank < DIGITS; copy++) {
      count += atomicLoad(&counts[rank * COPIES + (copy + rank) % COPIES]);
    }
  }
  if (rank < parameters.digitCount) {
    rangeCounts[cellOfRange(rank, group.x)] = count;
  }
  if (ownBadKey != NONE) {
    reportBadKey(parameters.firstIndex + ownBadKey);
  }
}
