// A dispatch has two dimensions only because one is limited. Its last row may have workgroups to spare.

struct Grid {
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
}

fn groupNumber(grid: Grid) -> u32 {
  return grid.group.y * grid.groups.x + grid.group.x;
}
