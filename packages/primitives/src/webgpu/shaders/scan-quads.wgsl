// The job of `scan` on 32-bit elements, 16 bytes at a time. Its bindings are whole quads, though its count may be less.
// Imports scan-tile.
// Needs combine, IS_INCLUSIVE, toElement, toValue.

@group(0) @binding(2) var<storage> values: array<vec4u>;
@group(0) @binding(3) var<storage, read_write> result: array<vec4u>;

fn valueAt(index: u32) -> u32 {
  return toValue(values[index / 4u][index % 4u]);
}

fn loadRun(first: u32, end: u32) -> Run {
  let quad = values[min(first, end - 1u) / 4u];
  let own = vec4u(toValue(quad.x), toValue(quad.y), toValue(quad.z), toValue(quad.w));
  let kept = select(vec4u(), own, first + vec4u(0u, 1u, 2u, 3u) < vec4(end));
  return Run(kept.x, kept.y, kept.z, kept.w);
}

fn emitRun(first: u32, end: u32, earlier: u32, run: Run) {
  var before = earlier;
  var quad: vec4u;
  for (var i = 0u; i < 4u; i++) {
    let after = combine(before, run[i]);
    quad[i] = toElement(select(before, after, IS_INCLUSIVE));
    before = after;
  }
  if (first + 4u <= end) {
    result[first / 4u] = quad;
  } else if (first < end) {
    result[first / 4u] = select(result[first / 4u], quad, first + vec4u(0u, 1u, 2u, 3u) < vec4(end));
  }
}

fn finish(total: u32) {}
