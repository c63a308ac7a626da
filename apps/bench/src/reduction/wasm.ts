import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { argmax, sum } from '@trefoil/reduction';
import { expectationOf, generateValues } from '@trefoil/reduction/oracle';
import { loadReduction } from '@trefoil/reduction/wasm';
import { type Row, type Suite, timeInTurns } from '../measurement.js';

const COUNT = 2 ** 24;

function loopSum(values: Float32Array): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

function loopArgmax(values: Float32Array): number {
  let [best, bestIndex] = [values[0], 0];
  for (let i = 1; i < values.length; i++) {
    if (values[i] > best) {
      best = values[i];
      bestIndex = i;
    }
  }
  return bestIndex;
}

function extraMemoryMiB(): number {
  const probe = fileURLToPath(new URL('wasm-memory.js', import.meta.url));
  return Number(execFileSync(process.execPath, [probe, String(COUNT)], { encoding: 'utf8' }));
}

export const reductionOnWasm: Suite = {
  name: 'reduction-wasm',
  async run({ samples }): Promise<Row[]> {
    const values = generateValues('f32', 'normal', COUNT, 1) as Float32Array;
    const bytes = values.byteLength;
    const options = { backend: 'wasm', workers: 1 } as const;

    const [copied, loop] = await timeInTurns(
      {
        wasm: () => sum(values, options),
        'JS loop': () => loopSum(values),
      },
      expectationOf('sum', [values]),
      samples,
    );
    const [exact] = await timeInTurns(
      { wasm: () => sum(values, { ...options, exact: true }) },
      expectationOf('sum', [values], { exact: true }),
      samples,
    );
    const [found, loopFound] = await timeInTurns(
      { wasm: () => argmax(values, options), 'JS loop': () => loopArgmax(values) },
      expectationOf('argmax', [values]),
      samples,
    );

    // Last, because growing the memory would slow the loops above.
    const wasm = await loadReduction();
    const resident = wasm.allocate('f32', COUNT);
    resident.view.set(values);
    const [inPlace] = await timeInTurns(
      { wasm: () => wasm.sum(resident) },
      expectationOf('sum', [values]),
      samples,
    );

    const notes = `${extraMemoryMiB().toFixed(1)} MiB of extra memory`;
    return [
      { job: 'sum, 2^24 f32, copies included', bytes, ours: copied, peer: loop, target: 3, notes },
      { job: 'sum, 2^24 f32, in WASM memory', bytes, ours: inPlace, peer: loop },
      { job: 'exact sum, 2^24 f32, copies included', bytes, ours: exact, peer: loop },
      { job: 'argmax, 2^24 f32, copies included', bytes, ours: found, peer: loopFound },
    ];
  },
};
