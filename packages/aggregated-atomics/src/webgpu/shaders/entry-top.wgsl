// The position of each finite f64, for sum-layout.wgsl.
// Imports f64, tally.

@group(0) @binding(3) var<storage> keys: array<u32>;
@group(0) @binding(4) var<storage> values: array<vec2u>;

alias Loaded = vec3u;

fn load(index: u32) -> Loaded {
  return Loaded(values[index], keys[index]);
}

fn entryOf(loaded: Loaded) -> Entry {
  return Entry(loaded.z, select(0u, f64Position(loaded.xy), f64IsFinite(loaded.xy)));
}
