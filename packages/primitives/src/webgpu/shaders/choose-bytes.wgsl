// Gives each search the byte in whose count its rank lies, and clears the counts for the next pass. One workgroup.
// Imports searches, u64.
// Needs SEARCHES, WORKGROUP_SIZE.

struct Parameters {
  shift: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage, read_write> searches: array<Search, SEARCHES>;
@group(0) @binding(2) var<storage, read_write> counts: array<u32>;

const STRIDE = 16u;

var<workgroup> tables: array<u32, SEARCHES * BINS>;
var<workgroup> prefixes: array<vec2u, SEARCHES>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) own: u32) {
  for (var cell = own; cell < SEARCHES * BINS; cell += WORKGROUP_SIZE) {
    tables[cell] = counts[cell];
    counts[cell] = 0u;
  }
  if (own < SEARCHES) {
    prefixes[own] = searches[own].prefix;
  }
  workgroupBarrier();
  if (own >= SEARCHES) {
    return;
  }

  var table = 0u;
  while (any(prefixes[table] != prefixes[own])) {
    table++;
  }
  var rank = searches[own].rank;
  var byte = 0u;
  // Sixteen counts at a time first: their loads do not wait for each other.
  for (; byte < BINS - STRIDE; byte += STRIDE) {
    var passed = 0u;
    for (var next = 0u; next < STRIDE; next++) {
      passed += tables[table * BINS + byte + next];
    }
    if (rank < passed) {
      break;
    }
    rank -= passed;
  }
  while (byte < BINS - 1u && rank >= tables[table * BINS + byte]) {
    rank -= tables[table * BINS + byte];
    byte++;
  }
  searches[own] = Search(prefixes[own] | shiftLeft64(vec2u(byte, 0u), parameters.shift), rank);
}
