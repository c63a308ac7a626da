// Fault: the radix sort stops at the first digit that is zero in every key, instead of skipping that pass.
export default ({ keys, values }) => {
  const n = keys.length;
  let k = keys.slice(),
    v = values.slice(),
    k2 = new Uint32Array(n),
    v2 = new Uint32Array(n);
  for (let shift = 0; shift < 32; shift += 8) {
    const offsets = new Uint32Array(257);
    for (let i = 0; i < n; i++) offsets[((k[i] >>> shift) & 255) + 1]++;
    if (offsets[1] === n) break;
    for (let d = 0; d < 256; d++) offsets[d + 1] += offsets[d];
    for (let i = 0; i < n; i++) {
      const to = offsets[(k[i] >>> shift) & 255]++;
      k2[to] = k[i];
      v2[to] = v[i];
    }
    [k, k2, v, v2] = [k2, k, v2, v];
  }
  return { sortedKeys: k, sortedValues: v };
};
