// Points each segment at its choice. Of two that chose each other, the smaller becomes a root. One with no
// neighbour is a whole component, and leaves the rounds. Each workgroup tallies its run, for number.wgsl.
// Imports common, grid, pairs, workgroup-reduce.
// Needs Invocation, joinWorkgroup, WORKGROUP_SIZE.

@group(0) @binding(1) var<storage> round: Round;
@group(0) @binding(2) var<storage> choices: array<vec2u>;
@group(0) @binding(3) var<storage, read_write> roots: array<u32>;
@group(0) @binding(4) var<storage, read_write> tallies: array<Value>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, grid: Grid) {
  
  let rank = joinWorkgroup(invocation);
  let run = runOf(grid, round.count);
  if (run.x == run.y) {
    return;
  }
  var own = IDENTITY;
  for (var segment = run.x + rank; segment < run.y; segment += WORKGROUP_SIZE) {
    var successor = choices[segment].x;
    if (successor != NONE && segment < successor && choices[successor].x == segment) {
      successor = segment;
    }
    roots[segment] = successor;
    own += tally(segment, successor);
  }
  let total = workgroupReduce(rank, own);
  if (rank == 0u) {
    tallies[grid.group.x] = total;
  }
}
