// Part 1: the keys above 0, densely, in any order.
// Imports walk.
// Needs reserve.

@group(0) @binding(3) var<storage, read_write> kept: array<i32>;

fn visit(index: u32, isInside: bool) {
  let key = keys[index];
  let wants = isInside && key > 0;
  let place = reserve(0, wants);
  if (wants) {
    kept[place] = key;
  }
}
