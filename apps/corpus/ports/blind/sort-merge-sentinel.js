// Fault: an exhausted run reads as the key 0xffffffff, which ties with real keys of that value.
export default ({ keys, values }) => {
  const n = keys.length;
  let k = keys.slice(),
    v = values.slice(),
    k2 = new Uint32Array(n),
    v2 = new Uint32Array(n);
  for (let width = 1; width < n; width *= 2) {
    for (let start = 0; start < n; start += 2 * width) {
      const middle = Math.min(n, start + width),
        end = Math.min(n, start + 2 * width);
      for (let out = start, i = start, j = middle; out < end; out++) {
        const left = i < middle ? k[i] : 0xffffffff,
          right = j < end ? k[j] : 0xffffffff;
        k2[out] = Math.min(left, right);
        v2[out] = left <= right ? v[i++] : v[j++];
      }
    }
    [k, k2, v, v2] = [k2, k, v2, v];
  }
  return { sortedKeys: k, sortedValues: v };
};
