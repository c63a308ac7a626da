// Room in the output in the order of the tiles, by the look-back of @trefoil/primitives.
// Imports filter.
// Needs lane, lookBack, subgroupWidth, sumOfLanes.

// Where each chunk's elements start in the output. A chunk's last tile writes the next one's.
@group(0) @binding(6) var<storage, read_write> chunkStarts: array<u32>;

fn combineLanes(own: u32) -> u32 {
  return sumOfLanes(own);
}

fn totalOfTile(tile: u32) -> u32 {
  var own = 0u;
  for (var index = tile * TILE + lane; index < (tile + 1u) * TILE; index += subgroupWidth) {
    own += u32(keeps(load(index), index));
  }
  return own;
}

// Every lane of the first subgroup calls this. Lane 0 gets where the tile's elements start.
fn reserve(tile: u32, count: u32) -> u32 {
  let start = chunkStarts[parameters.chunk] + lookBack(tile, count);
  if (lane == 0u && (tile + 1u) * TILE >= parameters.count) {
    chunkStarts[parameters.chunk + 1u] = start + count;
    atomicStore(&keptCount, start + count);
  }
  return start;
}
