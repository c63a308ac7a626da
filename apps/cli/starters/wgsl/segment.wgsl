// Boruvka's algorithm on an RGB image.
// In each round, every segment joins a neighbour along its lightest edge.
// `labels` has one image for each round, the coarsest first.
// Check it with: trefoil check segment --wgsl segment.wgsl

// trefoil: scratch(lightest, width * height)
// trefoil: scratch(successors, width * height)
// trefoil: scratch(done)
// trefoil: fill(lightest, 4294967295)
// trefoil: fill(done, 0)
// trefoil: repeat(ceil(log2(width * height)), done)
// trefoil:   dispatch(weigh, min(ceil(width * height / 1024), 1024))
// trefoil:   dispatch(choose, min(ceil(width * height / 1024), 1024))
// trefoil:   dispatch(join, min(ceil(width * height / 1024), 1024))
// trefoil: end()
// trefoil: dispatch(reverse_rounds, min(ceil(width * height / 1024), 1024))

struct Params { width: u32, height: u32, iteration: u32 }

const SIZE = 128u;
const NONE = 0xffffffffu;

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;
// The finest round comes first until the last dispatch. A segment's label is one of its pixels.
@group(0) @binding(2) var<storage, read_write> labels: array<u32>;
@group(0) @binding(3) var<storage, read_write> labelsLength: atomic<u32>;
// For each segment, the least weight of its edges, and the neighbour that it joins.
@group(0) @binding(4) var<storage, read_write> lightest: array<atomic<u32>>;
@group(0) @binding(5) var<storage, read_write> successors: array<atomic<u32>>;
@group(0) @binding(6) var<storage, read_write> done: u32;

fn area() -> u32 { return params.width * params.height; }

fn segment_of(pixel: u32) -> u32 {
  if (params.iteration == 0) { return pixel; }
  return labels[(params.iteration - 1) * area() + pixel];
}

// Each pixel owns two edges. At the border they lead back to it, and so join nothing.
fn right_of(pixel: u32) -> u32 { return select(pixel, pixel + 1, (pixel + 1) % params.width != 0); }
fn below(pixel: u32) -> u32 { return select(pixel, pixel + params.width, pixel + params.width < area()); }

fn colour_of(pixel: u32) -> vec3i {
  return vec3i(vec3(pixels[3 * pixel], pixels[3 * pixel + 1], pixels[3 * pixel + 2]));
}

// Squared distances are exact, and in the same order as distances.
fn weight_of(pixel: u32, other: u32) -> u32 {
  let difference = colour_of(pixel) - colour_of(other);
  return u32(dot(difference, difference));
}

// A chain ends in two segments that chose each other. Each walk halves the chain for the others, and whichever
// of their stores wins, it points further along the same chain.
fn root_of(first: u32) -> u32 {
  var segment = first;
  var next: u32;
  loop {
    next = atomicLoad(&successors[segment]);
    let after = atomicLoad(&successors[next]);
    if (after == segment) { break; }
    atomicStore(&successors[segment], after);
    segment = after;
  }
  return min(segment, next);
}

// Gives the number of edges between segments that it found: 0 or 1.
fn weigh_edge(pixel: u32, other: u32) -> u32 {
  let a = segment_of(pixel);
  let b = segment_of(other);
  if (a == b) { return 0; }
  let weight = weight_of(pixel, other);
  atomicMin(&lightest[a], weight);
  atomicMin(&lightest[b], weight);
  return 1;
}

// Ties go to the least neighbour, which rules out cycles of more than two segments.
fn offer_edge(pixel: u32, other: u32) {
  let a = segment_of(pixel);
  let b = segment_of(other);
  if (a == b) { return; }
  let weight = weight_of(pixel, other);
  if (weight == atomicLoad(&lightest[a])) { atomicMin(&successors[a], b); }
  if (weight == atomicLoad(&lightest[b])) { atomicMin(&successors[b], a); }
}

@compute @workgroup_size(SIZE)
fn weigh(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  var edges = 0u;
  for (var pixel = id.x; pixel < area(); pixel += groups.x * SIZE) {
    atomicStore(&successors[pixel], NONE);
    edges += weigh_edge(pixel, right_of(pixel)) + weigh_edge(pixel, below(pixel));
  }
  // The round counts only if there is something to join.
  if (edges > 0) { atomicStore(&labelsLength, (params.iteration + 1) * area()); }
}

@compute @workgroup_size(SIZE)
fn choose(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var pixel = id.x; pixel < area(); pixel += groups.x * SIZE) {
    offer_edge(pixel, right_of(pixel));
    offer_edge(pixel, below(pixel));
  }
}

@compute @workgroup_size(SIZE)
fn join(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let offset = params.iteration * area();
  if (atomicLoad(&labelsLength) <= offset) {
    if (id.x == 0) { done = 1; }
    return;
  }
  for (var pixel = id.x; pixel < area(); pixel += groups.x * SIZE) {
    labels[offset + pixel] = root_of(segment_of(pixel));
    atomicStore(&lightest[pixel], NONE);
  }
}

@compute @workgroup_size(SIZE)
fn reverse_rounds(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let rounds = atomicLoad(&labelsLength) / area();
  for (var pixel = id.x; pixel < area(); pixel += groups.x * SIZE) {
    for (var level = 0u; level < rounds / 2; level++) {
      let fine = level * area() + pixel;
      let coarse = (rounds - 1 - level) * area() + pixel;
      let label = labels[fine];
      labels[fine] = labels[coarse];
      labels[coarse] = label;
    }
  }
}
