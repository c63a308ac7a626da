// Adds each value to its bucket: in the workgroup's table if that has a slot for it, and in the end in `totals`.
// Imports grid, sum-layout, u64.
// Needs isFinite, isNaN, isNegative, ITEMS, LIMBS, positionOf, significandOf, SKIPS_NAN, SLOTS, Stored, wordsOf.
// Needs WORKGROUP_SIZE.

struct Parameters {
  // Of this chunk of the input.
  count: u32,
  firstIndex: u32,
  bucketCount: u32,
  // If every bucket has a slot, it has 2^copyBits of them.
  copyBits: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage, read_write> totals: array<atomic<u32>>;
@group(0) @binding(2) var<storage, read_write> badKey: atomic<u32>;
@group(0) @binding(3) var<storage> keys: array<u32>;
@group(0) @binding(4) var<storage> values: array<Stored>;

// With more buckets than slots, a slot belongs to the first that asks for it, as in table-cache.wgsl.
override IS_CACHE: bool;
override COUNTS: bool;

const NONE = 0xffffffffu;
const OWNER = WORDS;

// A row for each word. The last has each slot's bucket plus 1.
var<workgroup> table: array<atomic<u32>, (WORDS + 1u) * SLOTS>;

struct Place {
  bucket: u32,
  slot: u32,
  hasSlot: bool,
}

fn addTo(place: Place, word: u32, amount: u32) -> u32 {
  if (place.hasSlot) {
    return atomicAdd(&table[word * SLOTS + place.slot], amount);
  }
  return atomicAdd(&totals[place.bucket * WORDS + word], amount);
}

fn markSpecial(place: Place, bits: u32) {
  if (place.hasSlot) {
    atomicOr(&table[SPECIAL * SLOTS + place.slot], bits);
  } else {
    atomicOr(&totals[place.bucket * WORDS + SPECIAL], bits);
  }
}

// Whoever makes a limb wrap carries that into the next. A limb wraps far from 0, so a change of sign carries nothing.
fn addAt(place: Place, firstLimb: u32, magnitude: vec3u, negative: bool) {
  var rest = magnitude;
  for (var limb = firstLimb; any(rest != vec3u()) && limb < LIMBS; limb++) {
    let before = addTo(place, limb, select(rest.x, 0u - rest.x, negative)) ^ 0x80000000u;
    let wraps = select(~before, before, negative) < rest.x;
    rest = vec3u(add64(rest.yz, vec2u(u32(wraps), 0u)), 0u);
  }
}

fn placeOf(bucket: u32, rank: u32) -> Place {
  if (!IS_CACHE) {
    return Place(bucket, (bucket << parameters.copyBits) + (rank & ((1u << parameters.copyBits) - 1u)), true);
  }
  let slot = (bucket * 0x9e3779b9u) >> (countLeadingZeros(SLOTS) + 1u);
  if (atomicLoad(&table[OWNER * SLOTS + slot]) == 0u) {
    atomicCompareExchangeWeak(&table[OWNER * SLOTS + slot], 0u, bucket + 1u);
  }
  return Place(bucket, slot, atomicLoad(&table[OWNER * SLOTS + slot]) == bucket + 1u);
}

var<private> ownBadKey = NONE;

fn take(key: u32, element: vec2u, index: u32, rank: u32) {
  if (key >= parameters.bucketCount) {
    ownBadKey = min(ownBadKey, index);
    return;
  }
  if (SKIPS_NAN && isNaN(element)) {
    return;
  }
  let place = placeOf(key, rank);
  if (COUNTS) {
    addTo(place, COUNT, 1u);
  }
  if (!isFinite(element)) {
    markSpecial(place, select(1u << u32(isNegative(element)), 3u, isNaN(element)));
    return;
  }
  let base = baseOf(key);
  let position = max(positionOf(element), base);
  let kept = shiftRight64(significandOf(element), min(position - positionOf(element), 63u));
  let shift = (position - base) % 32u;
  addAt(place, (position - base) / 32u, vec3u(kept.x << shift, shiftRight64(kept, 32u - shift)), isNegative(element));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, grid: Grid) {
  const TILE = WORKGROUP_SIZE * ITEMS;
  for (var first = grid.group.x * TILE + rank; first < parameters.count; first += grid.groups.x * TILE) {
    var ownKeys: array<u32, ITEMS>;
    var ownValues: array<Stored, ITEMS>;
    for (var item = 0u; item < ITEMS; item++) { // unrolled
      let index = min(first + item * WORKGROUP_SIZE, parameters.count - 1u);
      ownKeys[item] = keys[index];
      ownValues[item] = values[index];
    }
    for (var item = 0u; item < ITEMS; item++) { // unrolled
      let index = first + item * WORKGROUP_SIZE;
      if (index < parameters.count) {
        take(ownKeys[item], wordsOf(ownValues[item]), index, rank);
      }
    }
  }
  if (ownBadKey != NONE) {
    atomicMin(&badKey, parameters.firstIndex + ownBadKey);
  }
  workgroupBarrier();

  for (var cell = rank; cell < WORDS * SLOTS; cell += WORKGROUP_SIZE) {
    let amount = atomicLoad(&table[cell]);
    let slot = cell % SLOTS;
    let place = Place(select(slot >> parameters.copyBits, atomicLoad(&table[OWNER * SLOTS + slot]) - 1u, IS_CACHE), 0u, false);
    if (cell < COUNT * SLOTS) {
      addAt(place, cell / SLOTS, vec3u(u32(abs(i32(amount))), 0u, 0u), i32(amount) < 0);
    } else if (amount > 0u && cell < SPECIAL * SLOTS) {
      addTo(place, COUNT, amount);
    } else if (amount > 0u) {
      markSpecial(place, amount);
    }
  }
}
