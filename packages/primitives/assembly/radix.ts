// A radix sort by bytes, of orders U with values V. A V of u8 stands for no values. Ranges are of elements.

const BINS: u32 = 256;

function byteOf<U>(key: U, shift: u32): usize {
  return <usize>((key >> <U>shift) & 255);
}

export function countBytes<U>(keys: usize, start: u32, end: u32, shift: u32, counts: usize): void {
  memory.fill(counts, 0, 4 * BINS);
  for (let at = keys + start * sizeof<U>(), stop = keys + end * sizeof<U>(); at < stop; at += sizeof<U>()) {
    const cell = counts + 4 * byteOf<U>(load<U>(at), shift);
    store<u32>(cell, load<u32>(cell) + 1);
  }
}

/** Counts three bytes from `shift` up at once, each in a table of its own. */
function countThreeBytes<U>(keys: usize, start: u32, end: u32, shift: u32, counts: usize): void {
  memory.fill(counts, 0, 12 * BINS);
  for (let at = keys + start * sizeof<U>(), stop = keys + end * sizeof<U>(); at < stop; at += sizeof<U>()) {
    const bytes = (<usize>(load<U>(at) >> <U>shift)) << 2;
    const low = counts + (bytes & 1020);
    const middle = counts + ((bytes >> 8) & 1020);
    const high = counts + ((bytes >> 16) & 1020);
    store<u32>(low, load<u32>(low) + 1);
    store<u32>(middle, load<u32>(middle, 1024) + 1, 1024);
    store<u32>(high, load<u32>(high, 2048) + 1, 2048);
  }
}

function move<U, V>(
  keys: usize,
  values: usize,
  toKeys: usize,
  toValues: usize,
  i: u32,
  shift: u32,
  places: usize,
): void {
  const key = load<U>(keys + i * sizeof<U>());
  const cell = places + 4 * byteOf<U>(key, shift);
  const place = load<u32>(cell);
  store<u32>(cell, place + 1);
  store<U>(toKeys + place * sizeof<U>(), key);
  if (sizeof<V>() > 1) store<V>(toValues + place * sizeof<V>(), load<V>(values + i * sizeof<V>()));
}

/** `places` has where each byte's next element goes. */
export function scatter<U, V>(
  keys: usize,
  values: usize,
  toKeys: usize,
  toValues: usize,
  start: u32,
  end: u32,
  shift: u32,
  places: usize,
): void {
  let i = start;
  // V8 checks for interrupts on each turn of a loop, and unrolls none.
  for (; i + 4 <= end; i += 4) {
    inline.always(move<U, V>(keys, values, toKeys, toValues, i, shift, places));
    inline.always(move<U, V>(keys, values, toKeys, toValues, i + 1, shift, places));
    inline.always(move<U, V>(keys, values, toKeys, toValues, i + 2, shift, places));
    inline.always(move<U, V>(keys, values, toKeys, toValues, i + 3, shift, places));
  }
  for (; i < end; i++) move<U, V>(keys, values, toKeys, toValues, i, shift, places);
}

/** Sorts a range that fits the cache by its low `bits`, lowest byte first. It ends in whichever pair of arrays has `home`. */
export function sortRange<U, V>(
  keys: usize,
  values: usize,
  toKeys: usize,
  toValues: usize,
  start: u32,
  end: u32,
  bits: u32,
  tables: usize,
  home: usize,
): void {
  for (let shift: u32 = 0; shift < bits; shift += 8) {
    if (shift % 24 === 0) countThreeBytes<U>(keys, start, end, shift, tables);
    const table = tables + 128 * (shift % 24);
    if (load<u32>(table + 4 * byteOf<U>(load<U>(keys + start * sizeof<U>()), shift)) === end - start)
      continue;
    for (let cell = table, place = start; cell < table + 4 * BINS; cell += 4) {
      const count = load<u32>(cell);
      store<u32>(cell, place);
      place += count;
    }
    scatter<U, V>(keys, values, toKeys, toValues, start, end, shift, table);
    const sortedKeys = toKeys;
    const sortedValues = toValues;
    toKeys = keys;
    toValues = values;
    keys = sortedKeys;
    values = sortedValues;
  }
  if (keys === home) return;
  memory.copy(toKeys + start * sizeof<U>(), keys + start * sizeof<U>(), (end - start) * sizeof<U>());
  if (sizeof<V>() > 1)
    memory.copy(toValues + start * sizeof<V>(), values + start * sizeof<V>(), (end - start) * sizeof<V>());
}
