// Reads the input backwards, sorts it descending by 11-bit digits, and reverses the outcome.
export default ({ keys, values }) => {
  const n = keys.length;
  let k = keys.slice().reverse(),
    v = values.slice().reverse();
  let k2 = new Uint32Array(n),
    v2 = new Uint32Array(n);
  for (let shift = 0; shift < 32; shift += 11) {
    const offsets = new Uint32Array(2049);
    for (let i = 0; i < n; i++) offsets[((~k[i] >>> shift) & 2047) + 1]++;
    if (offsets.includes(n)) continue;
    for (let d = 0; d < 2048; d++) offsets[d + 1] += offsets[d];
    for (let i = 0; i < n; i++) {
      const to = offsets[(~k[i] >>> shift) & 2047]++;
      k2[to] = k[i];
      v2[to] = v[i];
    }
    [k, k2, v, v2] = [k2, k, v2, v];
  }
  return { sortedKeys: k.reverse(), sortedValues: v.reverse() };
};
