// Counts one byte of the elements that have a search's prefix. Searches with the same prefix share the first one's table.
// Imports searches, sort-order, u64.
// Needs Element, ITEMS, SEARCHES, WORKGROUP_SIZE.

struct Parameters {
  count: u32,
  // Of the byte, in the 64 bits of an order.
  shift: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage> searches: array<Search, SEARCHES>;
@group(0) @binding(2) var<storage, read_write> counts: array<atomic<u32>>;
@group(0) @binding(3) var<storage> values: array<Element>;

var<workgroup> tables: array<atomic<u32>, SEARCHES * BINS>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, @builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let known = shiftLeft64(vec2u(0xffffff00u, 0xffffffffu), parameters.shift);
  var prefixes: array<vec2u, SEARCHES>;
  for (var search = 0u; search < SEARCHES; search++) { // unrolled
    prefixes[search] = searches[search].prefix;
  }

  const TILE = WORKGROUP_SIZE * ITEMS;
  for (var first = group.x * TILE + rank; first < parameters.count; first += groups.x * TILE) {
    var orders: array<vec2u, ITEMS>;
    for (var item = 0u; item < ITEMS; item++) { // unrolled
      orders[item] = sortOrderOf(values[min(first + item * WORKGROUP_SIZE, parameters.count - 1u)]);
    }
    for (var item = 0u; item < ITEMS; item++) { // unrolled
      var table = SEARCHES;
      for (var search = 0u; search < SEARCHES; search++) { // unrolled
        table = min(table, select(SEARCHES, search, all((orders[item] & known) == prefixes[search])));
      }
      if ((table < SEARCHES) & (first + item * WORKGROUP_SIZE < parameters.count)) {
        atomicAdd(&tables[table * BINS + shiftRight64(orders[item], parameters.shift).x % BINS], 1u);
      }
    }
  }
  workgroupBarrier();

  for (var cell = rank; cell < SEARCHES * BINS; cell += WORKGROUP_SIZE) {
    let count = atomicLoad(&tables[cell]);
    if (count > 0u) {
      atomicAdd(&counts[cell], count);
    }
  }
}
