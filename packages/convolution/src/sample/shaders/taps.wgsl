// The taps, in uniform memory as CUDA has them in constant memory.

const RADIUS = 8;

@group(0) @binding(0) var<uniform> taps: array<vec4f, 5>;

fn tap(j: i32) -> f32 {
  return taps[j / 4][j % 4];
}
