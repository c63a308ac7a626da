// Convolves `image` with `taps` along both axes. Beyond the border, the nearest pixel counts.
// Check it with: trefoil check convolve --wgsl convolve.wgsl

// trefoil: scratch(halfway, width * height)
// trefoil: dispatch(along_rows, min(ceil(width * height / 1024), 1024))
// trefoil: dispatch(along_columns, min(ceil(width * height / 1024), 1024))

struct Params { width: i32, height: i32, radius: i32 }

const SIZE = 128u;

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> image: array<f32>;
@group(0) @binding(2) var<storage, read> taps: array<f32>;
@group(0) @binding(3) var<storage, read_write> result: array<f32>;
@group(0) @binding(4) var<storage, read_write> halfway: array<f32>;

// Convolution reverses the taps: the first one meets the pixel farthest ahead.
fn source_of(position: i32, tap: i32, extent: i32) -> i32 {
  return clamp(position + params.radius - tap, 0, extent - 1);
}

@compute @workgroup_size(SIZE)
fn along_rows(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var pixel = i32(id.x); pixel < params.width * params.height; pixel += i32(groups.x * SIZE)) {
    let x = pixel % params.width;
    let y = pixel / params.width;
    var total = 0.0;
    for (var tap = 0; tap <= 2 * params.radius; tap++) {
      total += taps[tap] * image[y * params.width + source_of(x, tap, params.width)];
    }
    halfway[pixel] = total;
  }
}

@compute @workgroup_size(SIZE)
fn along_columns(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var pixel = i32(id.x); pixel < params.width * params.height; pixel += i32(groups.x * SIZE)) {
    let x = pixel % params.width;
    let y = pixel / params.width;
    var total = 0.0;
    for (var tap = 0; tap <= 2 * params.radius; tap++) {
      total += taps[tap] * halfway[source_of(y, tap, params.height) * params.width + x];
    }
    result[pixel] = total;
  }
}
