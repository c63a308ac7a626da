// Calls visit(index) for each index below parameters.length, with any number of workgroups.
// Needs parameters, visit, WORKGROUP_SIZE.

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var index = id.x; index < parameters.length; index += groups.x * WORKGROUP_SIZE) {
    visit(index);
  }
}
