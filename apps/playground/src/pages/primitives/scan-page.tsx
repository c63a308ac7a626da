import { SCAN_OPERATIONS } from '@trefoil/primitives';
import type { VNode } from 'preact';
import { Explanation } from '../../code/explanation.js';
import { keysOf, useChoice } from '../../link/use-choice.js';
import { Choice, Select } from '../../ui/controls.js';
import { Panels } from './panels.js';
import { sourcesAt } from './sources.js';

const SOURCES = sourcesAt('scan.ts', 'scan-once.wgsl');

const PATTERN_NAMES = {
  moderate: 'Both signs',
  'few values': 'From −2 to 2',
  'any bits': 'So large that sums wrap',
};

export function Page(): VNode {
  const pattern = useChoice('values', keysOf(PATTERN_NAMES));
  const op = useChoice('op', SCAN_OPERATIONS);
  const inclusive = useChoice('inclusive', [true, false]);
  return (
    <>
      <Panels problem={{ job: 'scan', pattern: pattern.value, op: op.value, inclusive: inclusive.value }}>
        <Select label="Values" {...pattern} nameOf={(each) => PATTERN_NAMES[each]} />
        <Choice label="Operation" {...op} />
        <Choice label="Own element" {...inclusive} nameOf={(isIn) => (isIn ? 'Inclusive' : 'Exclusive')} />
      </Panels>
      <Explanation sources={SOURCES}>
        <p>
          Each result depends on all the elements before it, so a scan looks like work for one thread. But a
          tile of the input needs only one number from the earlier tiles: their total. So every workgroup
          scans its own tile at once, and then adds that.
        </p>
        <p>
          The CUDA sample scans the tiles' totals in a second kernel, and adds them in a third. Trefoil's
          shader reads integers just once: each workgroup publishes its total and looks back at the earlier
          ones. If one is late, it works that total out itself, since WebGPU does not promise that another
          workgroup will run.
        </p>
      </Explanation>
    </>
  );
}
