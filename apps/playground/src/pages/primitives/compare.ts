import { type ScanOperation, scan, sort } from '@trefoil/primitives';
import { createScanContract, generateArray, judgeSort, type Pattern } from '@trefoil/primitives/oracle';
import { formatCount } from '../../format.js';
import { type Comparison, compareBackends } from '../../measure/compare.js';
import type { Tell } from '../../tasks/protocol.js';

const COUNT = 2 ** 18;

export async function compareScans({ op }: { op: ScanOperation }, tell: Tell<Comparison>): Promise<void> {
  const values = generateArray('i32', 'moderate', COUNT, 1);
  await compareBackends(tell, {
    subject: `The running ${op} of ${formatCount(COUNT)} integers`,
    run: (backend) => scan(values, { backend, op }),
    createJudge: () => (result) => createScanContract('i32', { op }).judge({ values }, { result }),
    describe: (result) => `ends at ${formatCount(Number(result.at(-1)))}`,
  });
}

export async function compareSorts({ pattern }: { pattern: Pattern }, tell: Tell<Comparison>): Promise<void> {
  const keys = generateArray('i32', pattern, COUNT, 1);
  await compareBackends(tell, {
    subject: `${formatCount(COUNT)} integers, in ascending order`,
    run: (backend) => sort(keys, { backend }),
    createJudge: () => (sorted) => judgeSort(keys, {}, sorted),
    describe: (sorted) => `from ${formatCount(Number(sorted[0]))} to ${formatCount(Number(sorted.at(-1)))}`,
  });
}
