// Combines the values of several invocations through workgroup memory, which takes a Value of any size.
// Needs combine, Value, WORKGROUP_SIZE.

var<workgroup> lanes: array<Value, WORKGROUP_SIZE>;

// A team's invocations are `apart` ranks from each other, and its first gets the result. Both are powers of two.
fn combineTeam(rank: u32, member: u32, members: u32, apart: u32, own: Value) -> Value {
  var total = own;
  for (var half = members / 2u; half > 0u; half /= 2u) {
    if (member >= half && member < 2u * half) {
      lanes[rank] = total;
    }
    workgroupBarrier();
    if (member < half) {
      total = combine(total, lanes[rank + half * apart]);
    }
  }
  if (members > 1u) {
    workgroupBarrier();
  }
  return total;
}
