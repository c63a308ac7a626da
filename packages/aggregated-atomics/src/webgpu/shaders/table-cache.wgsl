// A table too small for every bucket. A slot belongs to the first bucket that asks for it, which is likely to be
// a frequent one; the others go straight to `totals`, where only frequent ones would contend.
// Imports tally.
// Needs TABLE_WORDS, WORKGROUP_SIZE.

// The first half holds amounts, and the second each slot's bucket plus 1.
const SLOTS = TABLE_WORDS / 2u;

fn enter(entry: Entry, rank: u32) {
  // Multiplying by 2^32 over the golden ratio spreads keys that are a power of two apart.
  let slot = (entry.bucket * 0x9e3779b9u) >> (countLeadingZeros(SLOTS) + 1u);
  var owner = atomicLoad(&table[SLOTS + slot]);
  if (owner == 0u) {
    atomicCompareExchangeWeak(&table[SLOTS + slot], 0u, entry.bucket + 1u);
    owner = atomicLoad(&table[SLOTS + slot]);
  }
  if (owner == entry.bucket + 1u) {
    mergeIntoTable(slot, entry.amount);
  } else {
    mergeIntoTotals(entry);
  }
}

fn emptyTable(rank: u32) {
  for (var slot = rank; slot < SLOTS; slot += WORKGROUP_SIZE) {
    mergeIntoTotals(Entry(atomicLoad(&table[SLOTS + slot]) - 1u, atomicLoad(&table[slot])));
  }
}
