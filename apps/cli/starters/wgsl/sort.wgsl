// A stable sort of `keys` with their `values`, by four passes over a byte each. Each invocation takes a run.
// Check it with: trefoil check sort --wgsl sort.wgsl

// trefoil: scratch(pairs, 2 * count)
// trefoil: scratch(places, 256 * 64)
// trefoil: repeat(4)
// trefoil: fill(places, 0)
// trefoil: dispatch(count_digits, 4)
// trefoil: dispatch(scan_counts, 1)
// trefoil: dispatch(scatter, 4)
// trefoil: end()

struct Params { count: u32, iteration: u32 }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> keys: array<u32>;
@group(0) @binding(2) var<storage> values: array<u32>;
@group(0) @binding(3) var<storage, read_write> sortedKeys: array<u32>;
@group(0) @binding(4) var<storage, read_write> sortedValues: array<u32>;
// Two halves, which the passes read and write in turn.
@group(0) @binding(5) var<storage, read_write> pairs: array<vec2u>;
// By digit, and then by run.
@group(0) @binding(6) var<storage, read_write> places: array<u32>;

const RUNS = 64u;

fn start_of(run: u32) -> u32 {
  return min(run * ((params.count + RUNS - 1) / RUNS), params.count);
}

fn pair_at(i: u32) -> vec2u {
  if (params.iteration == 0) { return vec2(keys[i], values[i]); }
  return pairs[(params.iteration + 1) % 2 * params.count + i];
}

fn slot_of(key: u32, run: u32) -> u32 {
  return extractBits(key, 8 * params.iteration, 8) * RUNS + run;
}

@compute @workgroup_size(16)
fn count_digits(@builtin(global_invocation_id) id: vec3u) {
  for (var i = start_of(id.x); i < start_of(id.x + 1); i++) { places[slot_of(pair_at(i).x, id.x)]++; }
}

@compute @workgroup_size(1)
fn scan_counts() {
  var total = 0u;
  for (var slot = 0u; slot < 256 * RUNS; slot++) {
    let own = places[slot];
    places[slot] = total;
    total += own;
  }
}

@compute @workgroup_size(16)
fn scatter(@builtin(global_invocation_id) id: vec3u) {
  for (var i = start_of(id.x); i < start_of(id.x + 1); i++) {
    let pair = pair_at(i);
    let slot = slot_of(pair.x, id.x);
    let place = places[slot];
    places[slot]++;
    if (params.iteration < 3) {
      pairs[params.iteration % 2 * params.count + place] = pair;
    } else {
      sortedKeys[place] = pair.x;
      sortedValues[place] = pair.y;
    }
  }
}
