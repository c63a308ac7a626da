// Room in the output, first come first served: one atomic for a whole tile.
// Imports filter.
// Needs lane.

// Every lane of the first subgroup calls this. Lane 0 gets where the tile's elements start.
fn reserve(tile: u32, count: u32) -> u32 {
  if (lane != 0u) {
    return 0u;
  }
  return atomicAdd(&keptCount, count);
}
