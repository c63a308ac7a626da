import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { type Expectation, judgeNumber } from '@trefoil/oracle';
import { argmax, sum } from '@trefoil/reduction';
import { expectationOf, generateValues } from '@trefoil/reduction/oracle';
import { loadReduction } from '@trefoil/reduction/wasm';
import { type Contender, type Row, type Suite, timeContenders, timeInTurns } from '../measurement.js';

const COUNT = 2 ** 24;

function judgeBy(expectation: Expectation): Contender<number>['judge'] {
  return (result) => judgeNumber('the result', expectation, result);
}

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

/** What any sum of a host array in WASM must do first. The same 64 KiB are written each time, so they stay in cache. */
function chunkedCopy(values: Float32Array): Contender<number> {
  const chunk = new Float32Array(2 ** 14);
  return {
    name: 'copy in chunks',
    run() {
      let firsts = 0;
      for (let start = 0; start < values.length; start += chunk.length) {
        chunk.set(values.subarray(start, start + chunk.length));
        firsts += chunk[0];
      }
      return firsts;
    },
    judge: judgeBy(expectationOf('sum', [values.filter((_, i) => i % chunk.length === 0)])),
  };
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
    const expectedSum = expectationOf('sum', [values]);

    const [copied, loop] = await timeInTurns(
      {
        wasm: () => sum(values, options),
        'JS loop': () => loopSum(values),
      },
      expectedSum,
      samples,
    );
    const [besideCopy, copy] = await timeContenders(
      [{ name: 'wasm', run: () => sum(values, options), judge: judgeBy(expectedSum) }, chunkedCopy(values)],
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
    const [inPlace] = await timeInTurns({ wasm: () => wasm.sum(resident) }, expectedSum, samples);

    const notes = `${extraMemoryMiB().toFixed(1)} MiB of extra memory`;
    return [
      { job: 'sum, 2^24 f32, copies included', bytes, ours: copied, peer: loop, target: 3, notes },
      { job: 'sum, 2^24 f32, beside its copy alone', bytes, ours: besideCopy, peer: copy, target: 1 / 1.5 },
      { job: 'sum, 2^24 f32, in WASM memory', bytes, ours: inPlace, peer: loop },
      { job: 'exact sum, 2^24 f32, copies included', bytes, ours: exact, peer: loop },
      { job: 'argmax, 2^24 f32, copies included', bytes, ours: found, peer: loopFound },
    ];
  },
};
