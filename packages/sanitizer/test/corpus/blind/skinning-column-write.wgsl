// One invocation resets the whole root matrix while four others are still filling in its columns.
// {"kind":"race","groups":[2,1,1],"bindings":[{"f32":128},{"f32":256},{"u32":64},{"f32":256,"fill":"zero"}]}
requires unrestricted_pointer_parameters;
const JOINTS = 8u;
@group(0) @binding(0) var<uniform> pose: array<mat4x4f, JOINTS>;
@group(0) @binding(1) var<storage> rest: array<vec4f>;
@group(0) @binding(2) var<storage> joint_of: array<u32>;
@group(0) @binding(3) var<storage, read_write> skinned: array<vec4f>;
var<workgroup> palette: array<mat4x4f, JOINTS>;

fn set_column(m: ptr<workgroup, mat4x4f>, column: u32, value: vec4f) { (*m)[column] = value; }

fn set_identity(m: ptr<workgroup, mat4x4f>) {
  *m = mat4x4f(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
}

@compute @workgroup_size(4, JOINTS)
fn main(@builtin(local_invocation_id) l: vec3u, @builtin(local_invocation_index) t: u32,
        @builtin(workgroup_id) w: vec3u) {
  let column = pose[0] * pose[l.y][l.x];
  set_column(&palette[l.y], l.x, column); // faulty
  if (l.y != 0u) { set_column(&palette[l.y], l.x, column); } // clean
  if (t == 31u) { set_identity(&palette[0]); }
  workgroupBarrier();
  let vertex = w.x * 32u + t;
  skinned[vertex] = palette[joint_of[vertex] % JOINTS] * rest[vertex];
}
