// Copies the parameters of a reduction, with its counts cut down to one that is on the device.
// Slot 0 is the Summary of finish.wgsl, and the others are the Chunks of walk.wgsl.

@group(0) @binding(0) var<storage> count: u32;
@group(0) @binding(1) var<storage> planned: array<vec4u>;
@group(0) @binding(2) var<storage, read_write> limited: array<vec4u>;

@compute @workgroup_size(1)
fn main() {
  for (var slot = 0u; slot < arrayLength(&planned); slot += SLOT_QUADS) {
    let parameters = planned[slot];
    let firstIndex = select(parameters.y, 0u, slot == 0u);
    limited[slot] = vec4u(min(parameters.x, max(count, firstIndex) - firstIndex), parameters.yzw);
  }
}
