// The rank that `topK` searches for.
// Needs parameters.

fn rankOf(search: u32, count: u32) -> u32 {
  return clamp(count, 1u, parameters.k) - 1u;
}
