// Before part 2. The CUDA sample gives every bucket room for all indices, which is more than one binding may hold.
// Imports walk.
// Needs reserve.

fn visit(index: u32, isInside: bool) {
  reserve(keys[index], isInside);
}
