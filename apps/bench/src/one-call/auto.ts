// `auto` beside the best named backend, once all are warm.
import { type Column, type Comparison, measure, WORKLOADS } from '@trefoil/cli/dist/bench/measure.js';
import { BACKENDS, type Workload } from '@trefoil/core';
import { describeAdapters } from '@trefoil/runtime-webgpu';
import { type Context, type Row, type Suite, summarise } from '../measurement.js';

const SIZES = [10, 100, 1000, ...[13, 16, 18, 20, 22, 24, 26].map((power) => 2 ** power)];
const ALLOWED = { factor: 1.3, extraMs: 0.02 };

/** Once the reference is this far behind, it only falls further. */
const OUTRUN = { factor: 3, ms: 5 };

/** Gives the size at which `auto` does worst against its allowance. The others go to the progress lines. */
async function timeWorkload(workload: Workload, comparison: Comparison, { progress }: Context): Promise<Row> {
  const sizes = SIZES.filter((size) => size <= 4 * Math.max(...workload.sizes));
  let worst: { row: Row; share: number } | undefined;
  for await (const { size, runs, agree } of measure({ ...workload, sizes }, comparison)) {
    if (!agree) throw new Error(`${workload.name}, ${size}: the backends disagree`);
    const [ours, ...named] = [...runs].reverse().map(([name, { times }]) => summarise(name, times));
    const peer = named.reduce((best, own) => (own.medianMs < best.medianMs ? own : best));
    const notes = `took ${runs.get('auto')?.backend}; ${named.map(({ name, medianMs }) => `${name} ${medianMs.toPrecision(3)} ms`).join(', ')}`;
    const allowedMs = ALLOWED.factor * peer.medianMs + ALLOWED.extraMs;
    const [share, target] = [ours.medianMs / allowedMs, Number((peer.medianMs / allowedMs).toPrecision(3))];
    const row = { job: `${workload.name}, worst at ${size}`, ours, peer, target, notes };
    if (!worst || share > worst.share) worst = { row, share };
    progress(`${workload.name}, ${size}: ${ours.medianMs.toPrecision(3)} ms, ${notes}`);
  }
  return worst?.row as Row;
}

export const auto: Suite = {
  name: 'auto',
  async run(context) {
    const [adapter] = await describeAdapters().catch(() => []);
    const named = BACKENDS.filter((backend) => backend !== 'webgpu' || adapter?.software === false);
    const goesOn = (column: Column, ms: number, bestMs: number): boolean =>
      column !== 'reference' || ms <= Math.max(OUTRUN.factor * bestMs, OUTRUN.ms);
    const rows: Row[] = [];
    for (const workload of WORKLOADS) {
      const own = await timeWorkload(
        workload,
        { columns: [...named, 'auto'], witnesses: [], goesOn },
        context,
      );
      context.record(own);
      rows.push(own);
    }
    return rows;
  },
};
