// Adds or maximises an amount into a bucket for each element. Entries meet in three places, each more costly
// than the last: in an invocation while the bucket stays the same, in the workgroup's table, and in `totals`.
// Imports grid.
// Needs emptyTable, enter, entryOf, ITEMS, load, Loaded, TABLE_WORDS, WORKGROUP_SIZE.

struct Parameters {
  // Of this chunk of the input.
  count: u32,
  firstIndex: u32,
  bucketCount: u32,
  // table-whole.wgsl keeps 2^copyBits copies of each bucket.
  copyBits: u32,
  // The rest is for bins.wgsl.
  inside: vec4u,
  lastBin: u32,
  origin: f32,
  binsPerUnit: f32,
}

// An amount of 0 changes nothing, in a sum or in a maximum.
struct Entry {
  bucket: u32,
  amount: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage, read_write> totals: array<atomic<u32>>;
// The lowest index whose key is out of range.
@group(0) @binding(2) var<storage, read_write> badKey: atomic<u32>;

override TAKES_MAXIMUM: bool;
override MERGES_RUNS: bool;

const TILE = WORKGROUP_SIZE * ITEMS;
const NONE = 0xffffffffu;

var<workgroup> table: array<atomic<u32>, TABLE_WORDS>;

fn merge(a: u32, b: u32) -> u32 {
  return select(a + b, max(a, b), TAKES_MAXIMUM);
}

fn mergeIntoTable(slot: u32, amount: u32) {
  if (TAKES_MAXIMUM) {
    atomicMax(&table[slot], amount);
  } else {
    atomicAdd(&table[slot], amount);
  }
}

fn mergeIntoTotals(entry: Entry) {
  if (entry.amount == 0u) {
    return;
  }
  if (TAKES_MAXIMUM) {
    atomicMax(&totals[entry.bucket], entry.amount);
  } else {
    atomicAdd(&totals[entry.bucket], entry.amount);
  }
}

var<private> run: Entry;
var<private> ownBadKey = NONE;

fn take(entry: Entry, index: u32, rank: u32) {
  if (entry.bucket >= parameters.bucketCount) {
    ownBadKey = min(ownBadKey, index);
  } else if (!MERGES_RUNS) {
    enter(entry, rank);
  } else if (entry.bucket == run.bucket) {
    run.amount = merge(run.amount, entry.amount);
  } else {
    enter(run, rank);
    run = entry;
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, grid: Grid) {
  let tileCount = parameters.count / TILE;
  for (var tile = grid.group.x; tile < tileCount; tile += grid.groups.x) {
    let first = tile * TILE + rank;
    var loaded: array<Loaded, ITEMS>;
    for (var item = 0u; item < ITEMS; item++) { // unrolled
      loaded[item] = load(first + item * WORKGROUP_SIZE);
    }
    for (var item = 0u; item < ITEMS; item++) { // unrolled
      take(entryOf(loaded[item]), first + item * WORKGROUP_SIZE, rank);
    }
  }
  let firstLeft = tileCount * TILE + grid.group.x * WORKGROUP_SIZE + rank;
  for (var index = firstLeft; index < parameters.count; index += grid.groups.x * WORKGROUP_SIZE) {
    take(entryOf(load(index)), index, rank);
  }

  if (MERGES_RUNS) {
    enter(run, rank);
  }
  if (ownBadKey != NONE) {
    atomicMin(&badKey, parameters.firstIndex + ownBadKey);
  }
  workgroupBarrier();
  emptyTable(rank);
}
