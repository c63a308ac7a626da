// A scan or a sort, in the one shape that this folder's tasks work on.
import type { Failure } from '@trefoil/oracle';
import * as library from '@trefoil/primitives';
import { createScanContract, generateArray, judgeSort, type Pattern } from '@trefoil/primitives/oracle';
import { createScanPlan, createSortPlan } from '@trefoil/primitives/webgpu';

export type Problem = { pattern: Pattern } & (
  | { job: 'scan'; op: library.ScanOperation; inclusive: boolean }
  | { job: 'sort'; descending: boolean }
);

interface Kernel {
  encode(pass: GPUComputePassEncoder, from: GPUBuffer, to: GPUBuffer): void;
  destroy(): void;
}

export interface Work {
  values: Int32Array;
  /** Goes before "of 100 integers". */
  name: string;
  run(options?: library.Options): Promise<Int32Array>;
  prepare(device: GPUDevice): Promise<Kernel>;
  judge(result: Int32Array): Failure[];
}

export function workOf({ pattern, ...problem }: Problem, count: number): Work {
  const values = generateArray('i32', pattern, count, 1) as Int32Array;
  if (problem.job === 'sort') {
    const { descending } = problem;
    return {
      values,
      name: `The ${descending ? 'descending' : 'ascending'} sort`,
      run: (options) => library.sort(values, { ...options, descending }),
      async prepare(device) {
        const { encode, destroy } = await createSortPlan(device, { type: 'i32', count, descending });
        return { encode: (pass, keys, sortedKeys) => encode(pass, { keys, sortedKeys }), destroy };
      },
      judge: (sorted) => judgeSort(values, { descending }, sorted),
    };
  }
  const { op, inclusive } = problem;
  return {
    values,
    name: `The ${inclusive ? 'inclusive' : 'exclusive'} running ${op}`,
    run: (options) => library.scan(values, { ...options, op, inclusive }),
    async prepare(device) {
      const { encode, destroy } = await createScanPlan(device, { type: 'i32', count, op, inclusive });
      return { encode: (pass, from, result) => encode(pass, { values: from, result }), destroy };
    },
    judge: (result) => createScanContract('i32', { op, inclusive }).judge({ values }, { result }),
  };
}
