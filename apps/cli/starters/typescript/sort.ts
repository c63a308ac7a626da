// A stable sort of `keys` with their `values`.
// Check it with: trefoil check sort --module sort.ts

interface Input {
  keys: Uint32Array;
  values: Uint32Array;
}

export default function sort({ keys, values }: Input): {
  sortedKeys: Uint32Array;
  sortedValues: Uint32Array;
} {
  const order = keys.map((_, i) => i).sort((a, b) => keys[a] - keys[b] || a - b);
  return { sortedKeys: order.map((i) => keys[i]), sortedValues: order.map((i) => values[i]) };
}
