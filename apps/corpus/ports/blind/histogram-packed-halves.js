// Fault: two 16-bit counters share a word, and a block of 65,536 keys can overflow one into its neighbour.
const BLOCK = 65536;
export default ({ keys, bucketCount }) => {
  const counts = new Uint32Array(bucketCount),
    shared = new Uint32Array(Math.ceil(bucketCount / 2));
  for (let start = 0; start < keys.length; start += BLOCK) {
    shared.fill(0);
    for (let i = start; i < Math.min(keys.length, start + BLOCK); i++) {
      shared[keys[i] >>> 1] += 1 << (16 * (keys[i] & 1));
    }
    for (let b = 0; b < bucketCount; b++) counts[b] += (shared[b >>> 1] >>> (16 * (b & 1))) & 0xffff;
  }
  return { counts };
};
