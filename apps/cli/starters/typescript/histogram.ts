// How many of `keys` there are of each value below `bucketCount`.
// Check it with: trefoil check histogram --module histogram.ts

interface Input {
  keys: Uint32Array;
  bucketCount: number;
}

export default function histogram({ keys, bucketCount }: Input): { counts: Uint32Array } {
  const counts = new Uint32Array(bucketCount);
  for (const key of keys) counts[key]++;
  return { counts };
}
