// A workgroup finishes the first segment that its range ended, with what the ranges before it left unfinished.
// Imports lanes, segments.
// Needs combine, IDENTITY, WORKGROUP_SIZE.

@group(0) @binding(7) var<storage, read_write> badOffset: u32;

alias Share = u32;

fn walk(share: Share) {}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, @builtin(workgroup_id) group: vec3u) {
  let segment = ranges[group.x].first;
  let isEnded = segment < min(ranges[group.x].unfinished, parameters.segmentCount);
  var own = IDENTITY;
  for (var back = rank; isEnded && back < group.x && ranges[group.x - 1u - back].unfinished == segment; back += WORKGROUP_SIZE) {
    own = combine(own, ranges[group.x - 1u - back].trailing);
  }
  let earlier = combineTeam(rank, rank, WORKGROUP_SIZE, 1u, own);
  if (rank == 0u && isEnded) {
    endSegment(segment, offsets[segment], offsets[segment + 1u], combine(earlier, ranges[group.x].leading));
  }
  if (rank == 0u && group.x == 0u && parameters.isLastStep == 1u) {
    badOffset = ~atomicExchange(&fault, 0u);
  }
}
