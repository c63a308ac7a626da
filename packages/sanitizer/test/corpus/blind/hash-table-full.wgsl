// There are more distinct keys than slots, so linear probing circles the full table for ever.
// {"kind":"deadlock","groups":[2,1,1],"bindings":[{"u32":32},{"u32":17,"fill":"zero"}]}
const SLOTS = 8u;
struct Entry { key: atomic<u32>, count: atomic<u32> }
struct Table { entries: array<Entry, SLOTS>, dropped: atomic<u32> }
@group(0) @binding(0) var<storage> words: array<u32>;
@group(0) @binding(1) var<storage, read_write> table: Table;

fn tally(key: u32) -> bool {
  let home = (key * 2654435761u) >> 29u;
  var probes = 0u;
  loop {
    let entry = &table.entries[(home + probes) % SLOTS];
    let attempt = atomicCompareExchangeWeak(&(*entry).key, 0u, key);
    if (attempt.exchanged || attempt.old_value == key) {
      atomicAdd(&(*entry).count, 1u);
      return true;
    }
    // A spurious failure leaves the slot empty, so try the same slot again.
    if (attempt.old_value != 0u) { probes++; }
    if (probes == SLOTS) { break; } // clean
  }
  return false;
}

@compute @workgroup_size(16)
fn main(@builtin(global_invocation_id) g: vec3u) {
  if (!tally(words[g.x] + 1u)) { atomicAdd(&table.dropped, 1u); }
}
