// Lists the edges that still join different segments, with one atomic for each tile. No result depends on their order.
// Imports common, grid, pairs, workgroup-scan.
// Needs endsOf, Invocation, ITEMS, joinWorkgroup, TILE, WORKGROUP_SIZE.

struct GrowingList {
  length: atomic<u32>,
  edges: array<u32>,
}

@group(0) @binding(1) var<storage> next: Round;
@group(0) @binding(2) var<storage> list: List;
@group(0) @binding(3) var<storage> labels: array<u32>;
@group(0) @binding(4) var<storage, read_write> nextList: GrowingList;

var<workgroup> tileStart: u32;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, grid: Grid) {
  
  let rank = joinWorkgroup(invocation);
  let length = select(list.length, 0u, next.count == 0u);
  for (var tile = grid.group.x * TILE; tile < length; tile += grid.groups.x * TILE) {
    var kept: array<u32, ITEMS>;
    var count = 0u;
    for (var item = 0u; item < ITEMS; item++) { // unrolled
      let i = tile + rank * ITEMS + item;
      var edge = min(i, length - 1u);
      if (next.index > 1u) {
        edge = list.edges[edge];
      }
      let ends = endsOf(edge);
      let crosses = i < length && labels[ends.x] != labels[ends.y];
      kept[item] = select(NONE, edge, crosses);
      count += u32(crosses);
    }
    let scan = workgroupScan(rank, Value(count, 0u));
    if (rank == 0u) {
      tileStart = atomicAdd(&nextList.length, scan.total.x);
    }
    var place = workgroupUniformLoad(&tileStart) + scan.before.x;
    for (var item = 0u; item < ITEMS; item++) { // unrolled
      if (kept[item] != NONE) {
        nextList.edges[place] = kept[item];
        place++;
      }
    }
  }
}
