import { SCAN_OPERATIONS, type ScanOperation } from '@trefoil/primitives';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Explanation } from '../../code/explanation.js';
import { useTask } from '../../tasks/use-task.js';
import { BackendCards } from '../../ui/backend-cards.js';
import { Choice } from '../../ui/controls.js';
import { sourcesAt } from './sources.js';

const SOURCES = sourcesAt('scan.ts', 'scan-ranges.wgsl');

export function Page(): VNode {
  const [op, setOp] = useState<ScanOperation>('sum');
  return (
    <>
      <BackendCards job={useTask('compareScans', { op })} rule="Every element must be exactly right.">
        <Choice label="Operation" options={SCAN_OPERATIONS} value={op} onChange={setOp} />
      </BackendCards>
      <Explanation sources={SOURCES}>
        <p>
          Each result depends on all the elements before it, so a scan looks like work for one thread. The GPU
          does it in two steps. First each workgroup adds up its own range of the input. Then it adds up the
          totals of the earlier ranges, and scans its own from there.
        </p>
      </Explanation>
    </>
  );
}
