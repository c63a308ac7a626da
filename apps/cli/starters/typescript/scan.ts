// The exclusive prefix sums of `values`, which wrap.
// Check it with: trefoil check scan --module scan.ts

export default function scan({ values }: { values: Uint32Array }): { sums: Uint32Array } {
  const sums = new Uint32Array(values.length);
  for (let i = 1; i < values.length; i++) sums[i] = sums[i - 1] + values[i - 1];
  return { sums };
}
