// Replaces each cell of a table with the sum of those before it in its row. A workgroup takes a row at a time.
// Imports grid, workgroup-scan.
// Needs Invocation, ITEMS, joinWorkgroup, WORKGROUP_SIZE.

struct Parameters {
  rowCount: u32,
  rowLength: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage, read_write> cells: array<u32>;
@group(0) @binding(2) var<storage, read_write> rowTotals: array<u32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, grid: Grid) {
  let rank = joinWorkgroup(invocation);
  for (var row = grid.group.x; row < parameters.rowCount; row += grid.groups.x) {
    let end = (row + 1u) * parameters.rowLength;
    var total = 0u;
    for (var start = row * parameters.rowLength; start < end; start += WORKGROUP_SIZE * ITEMS) {
      let first = start + rank * ITEMS;
      var own: array<u32, ITEMS>;
      var ownSum = 0u;
      for (var item = 0u; item < ITEMS; item++) { // unrolled
        own[item] = ownSum;
        if (first + item < end) {
          ownSum += cells[first + item];
        }
      }
      let scan = workgroupScan(rank, ownSum);
      for (var item = 0u; item < ITEMS; item++) { // unrolled
        if (first + item < end) {
          cells[first + item] = total + scan.before + own[item];
        }
      }
      total += scan.total;
    }
    if (rank == 0u) {
      rowTotals[row] = total;
    }
  }
}
