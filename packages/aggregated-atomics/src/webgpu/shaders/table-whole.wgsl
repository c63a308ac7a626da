// A table with room for every bucket. Neighbouring invocations use different copies, in different banks.
// Imports tally.
// Needs WORKGROUP_SIZE.

fn enter(entry: Entry, rank: u32) {
  let copy = rank & ((1u << parameters.copyBits) - 1u);
  mergeIntoTable((entry.bucket << parameters.copyBits) + copy, entry.amount);
}

fn emptyTable(rank: u32) {
  let copies = 1u << parameters.copyBits;
  for (var bucket = rank; bucket < parameters.bucketCount; bucket += WORKGROUP_SIZE) {
    var amount = 0u;
    for (var copy = 0u; copy < copies; copy++) {
      amount = merge(amount, atomicLoad(&table[bucket * copies + ((copy + rank) & (copies - 1u))]));
    }
    mergeIntoTotals(Entry(bucket, amount));
  }
}
