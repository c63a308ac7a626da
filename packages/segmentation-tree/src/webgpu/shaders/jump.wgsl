// Moves each segment's pointer toward its root. Whatever another invocation has stored meanwhile is an ancestor at
// least as far up as before, so a dispatch shortens every path by a factor of more than HOPS.
// Imports common, grid.
// Needs WORKGROUP_SIZE.

@group(0) @binding(1) var<storage> round: Round;
@group(0) @binding(2) var<storage, read_write> roots: array<atomic<u32>>;

override HOPS: u32;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, grid: Grid) {
  for (var segment = firstOf(grid, rank); segment < round.count; segment += strideOf(grid)) {
    var ancestor = atomicLoad(&roots[segment]);
    for (var hop = 0u; hop < HOPS && ancestor != NONE; hop++) {
      let next = atomicLoad(&roots[ancestor]);
      if (next == ancestor) {
        break;
      }
      ancestor = next;
      atomicStore(&roots[segment], ancestor);
    }
  }
}
