// The exclusive prefix sums of `values`: each invocation takes a run, and the runs are scanned between two passes.
// Check it with: trefoil check scan --wgsl scan.wgsl

// trefoil: scratch(starts, 1024)
// trefoil: dispatch(add_runs, 16)
// trefoil: dispatch(scan_runs, 1)
// trefoil: dispatch(write_runs, 16)

struct Params { count: u32 }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> values: array<u32>;
@group(0) @binding(2) var<storage, read_write> sums: array<u32>;
@group(0) @binding(3) var<storage, read_write> starts: array<u32>;

const RUNS = 1024u;

fn start_of(run: u32) -> u32 {
  return min(run * ((params.count + RUNS - 1) / RUNS), params.count);
}

@compute @workgroup_size(64)
fn add_runs(@builtin(global_invocation_id) id: vec3u) {
  var total = 0u;
  for (var i = start_of(id.x); i < start_of(id.x + 1); i++) { total += values[i]; }
  starts[id.x] = total;
}

@compute @workgroup_size(1)
fn scan_runs() {
  var total = 0u;
  for (var run = 0u; run < RUNS; run++) {
    let own = starts[run];
    starts[run] = total;
    total += own;
  }
}

@compute @workgroup_size(64)
fn write_runs(@builtin(global_invocation_id) id: vec3u) {
  var total = starts[id.x];
  for (var i = start_of(id.x); i < start_of(id.x + 1); i++) {
    sums[i] = total;
    total += values[i];
  }
}
