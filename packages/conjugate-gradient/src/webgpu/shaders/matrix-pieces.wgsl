// Spreads very long rows over the device, a dispatch before matrix-rows.wgsl. Piece k is the PIECE_LENGTH entries from
// k × PIECE_LENGTH on, if one row has them all. Its sum is kept k from the end of `values`, for want of another binding.
// Imports grid, parameters, sums, workgroup-reduce.
// Needs IN_FLIGHT, PIECE_LENGTH, source, WORKGROUP_SIZE.

@group(0) @binding(1) var<storage> pieces: array<u32>;
@group(0) @binding(2) var<storage> columns: array<u32>;
@group(0) @binding(3) var<storage, read_write> values: array<f32>;

fn sumPieces(grid: Grid, rank: u32) {
  for (var block = grid.group.x; block < parameters.blockCount; block += grid.groups.x) {
    let piece = pieces[block];
    var own = 0.0;
    for (var first = 0u; first < PIECE_LENGTH; first += IN_FLIGHT * WORKGROUP_SIZE) {
      for (var step = 0u; step < IN_FLIGHT; step++) { // unrolled
        let at = piece * PIECE_LENGTH + first + step * WORKGROUP_SIZE + rank;
        own += values[at] * source(columns[at]);
      }
    }
    let total = workgroupReduce(rank, Value(own, 0.0));
    if (rank == 0u) {
      values[arrayLength(&values) - 1u - piece] = total.x;
    }
  }
}
