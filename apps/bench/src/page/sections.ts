// Arranges the runs as the table and the charts show them.
import { type RatedRow, rate } from '../report.js';
import type { SuiteRun } from './results.js';

export interface Section {
  suite: string;
  title: string;
  machine: SuiteRun['machine'];
  /** For each job, its row beside each peer. */
  jobs: RatedRow[][];
}

/** Any other suite goes by its name. */
const TITLES: Readonly<Record<string, string>> = {
  headline: 'WebGPU beside CUDA, device time',
  'webgpu-peers': 'WebGPU beside other WebGPU libraries, wall time with data on the device',
  'reduction-wasm': 'Reduction in WASM, one thread',
  'aggregated-atomics-wasm': 'Filter and buckets in WASM, one thread, with copies',
  'convolution-wasm': 'Convolution in WASM, one thread, with copies',
  'conjugate-gradient-wasm': 'Conjugate gradient in WASM, one thread',
  'solve-wasm': 'Whole solves and updates in WASM, one thread',
  'solve-webgpu': 'Whole solves and updates on WebGPU, from host arrays to host arrays',
  'segmentation-tree-wasm': 'Segmentation in WASM, one thread',
  'primitives-wasm': 'Sort in WASM, one thread, with copies',
  'primitives-webgpu': 'Scan, sort and selection beside CUDA, device time',
  'group-by-wasm': 'Row sums and a query in WASM, one thread, with copies',
  'group-by-webgpu': 'Sums of rows, columns, segments and buckets beside CUDA, device time',
  'sort-peers': 'Sort beside other WebGPU libraries, wall time with data on the device',
  sanitizer: 'The sanitizer beside other race checkers, one thread',
  threads: 'WASM threads',
  auto: 'auto beside the best backend',
  scaling: 'Ten times the size, beside the rate at the base size',
};

export function sectionsOf(runs: readonly SuiteRun[]): Section[] {
  return runs.map(({ suite, machine, rows }) => {
    // That suite has no time to measure a copy, so it takes the limit that another found on its adapter.
    const lenders =
      suite === 'webgpu-peers' ? runs.filter((run) => run.machine.adapter === machine.adapter) : [];
    const copyGBps = lenders.flatMap((run) => run.rows).find((row) => row.copyGBps)?.copyGBps;
    const jobs = new Map<string, RatedRow[]>();
    for (const row of rows) {
      const key = `${row.job} ${row.ours.medianMs}`;
      jobs.set(key, [...(jobs.get(key) ?? []), rate({ copyGBps, ...row })]);
    }
    return { suite, title: TITLES[suite] ?? suite, machine, jobs: [...jobs.values()] };
  });
}

/** To three digits, with no exponent. */
export function formatNumber(value: number): string {
  return value >= 1000 ? Math.round(value).toLocaleString('en') : value.toPrecision(value >= 999.5 ? 4 : 3);
}
