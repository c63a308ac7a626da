// Prints, in MiB, how far loading the WASM backend and summing with it raise a fresh process's peak memory.
import { sum } from '@trefoil/reduction';

const values = new Float32Array(Number(process.argv[2])).fill(1);
const before = process.memoryUsage.rss();
let peak = before;
for (let run = 0; run < 10; run++) {
  if ((await sum(values, { backend: 'wasm' })) !== values.length) throw new Error('the sum is wrong');
  // WASM memory never shrinks, so the peak is still there after the call.
  peak = Math.max(peak, process.memoryUsage.rss());
}
console.log((peak - before) / 2 ** 20);
