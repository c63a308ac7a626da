// Part 3: the largest value of each bucket. Taking the last element more than once does no harm.
// Imports walk.
// Needs raise.

@group(0) @binding(3) var<storage> values: array<i32>;

fn visit(index: u32, isInside: bool) {
  raise(keys[index], values[index]);
}
