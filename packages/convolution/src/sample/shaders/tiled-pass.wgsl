// One pass in the manner of convolutionSeparable. A workgroup stages its tile and the halo on either side in
// workgroup memory, so that each pixel is fetched about once. An invocation then makes eight pixels.
// Imports taps.
// Needs AXIS, GROUP, SIZE.

@group(0) @binding(1) var<storage> image: array<f32>;
@group(0) @binding(2) var<storage, read_write> result: array<f32>;

const STEPS = 8;
// One step along the axis is a workgroup's extent, which covers the radius.
const STEP = AXIS * GROUP;
const STAGED = GROUP + (STEPS + 1) * STEP;
var<workgroup> tile: array<f32, STAGED.x * STAGED.y>;

fn slot(place: vec2i) -> i32 {
  return place.y * STAGED.x + place.x;
}

@compute @workgroup_size(GROUP.x, GROUP.y)
fn main(@builtin(local_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
  let own = vec2i(id.xy);
  let corner = vec2i(group.xy) * (GROUP + (STEPS - 1) * STEP) - STEP;
  for (var i = 0; i < STEPS + 2; i++) {
    let pixel = clamp(corner + own + i * STEP, vec2(0), SIZE - 1);
    tile[slot(own + i * STEP)] = image[pixel.y * SIZE.x + pixel.x];
  }
  workgroupBarrier();

  for (var i = 1; i <= STEPS; i++) {
    let place = own + i * STEP;
    var sum = 0.0;
    for (var j = -RADIUS; j <= RADIUS; j++) {
      sum += tile[slot(place + AXIS * j)] * tap(RADIUS - j);
    }
    let pixel = corner + place;
    if (all(pixel < SIZE)) {
      result[pixel.y * SIZE.x + pixel.x] = sum;
    }
  }
}
