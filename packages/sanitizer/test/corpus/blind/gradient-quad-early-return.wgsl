// Invocations on masked pixels return early, so their quad neighbours take depths from inactive lanes.
// {"kind":"subgroup","groups":[2,1,1],"subgroupSize":8,"bindings":[{"f32":64},{"u32":64,"fill":[1,1,1,0,1,1,1]},{"f32":128,"fill":"zero"}]}
enable subgroups;
diagnostic(off, subgroup_uniformity);
@group(0) @binding(0) var<storage> depth: array<f32>;
@group(0) @binding(1) var<storage> covered: array<u32>;
@group(0) @binding(2) var<storage, read_write> slope: array<vec2f>;

// Each run of four invocations covers one 2x2 block of an image that is eight pixels wide.
fn pixel_of(i: u32) -> vec2u {
  let quad = i / 4u;
  return vec2(quad % 4u, quad / 4u) * 2u + vec2(i & 1u, (i >> 1u) & 1u);
}

@compute @workgroup_size(32)
fn main(@builtin(global_invocation_id) g: vec3u) {
  let p = pixel_of(g.x);
  let at = p.y * 8u + p.x;
  if (covered[at] == 0u) { return; } // faulty
  let z = depth[at];
  let change = vec2(quadSwapX(z), quadSwapY(z)) - z;
  if (covered[at] == 0u) { return; } // clean
  slope[at] = select(change, -change, (p & vec2(1u)) == vec2(1u));
}
