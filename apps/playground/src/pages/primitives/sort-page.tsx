import type { VNode } from 'preact';
import { Explanation } from '../../code/explanation.js';
import { keysOf, useChoice } from '../../link/use-choice.js';
import { Choice, Select } from '../../ui/controls.js';
import { Panels } from './panels.js';
import { sourcesAt } from './sources.js';

const SOURCES = sourcesAt('radix.ts', 'scatter.wgsl');

const PATTERN_NAMES = {
  'any bits': 'Random',
  'few values': 'Five values',
  moderate: 'A bell curve',
  descending: 'Descending already',
};

export function Page(): VNode {
  const pattern = useChoice('keys', keysOf(PATTERN_NAMES));
  const descending = useChoice('descending', [false, true]);
  return (
    <>
      <Panels problem={{ job: 'sort', pattern: pattern.value, descending: descending.value }}>
        <Select label="Keys" {...pattern} nameOf={(each) => PATTERN_NAMES[each]} />
        <Choice label="Order" {...descending} nameOf={(isDown) => (isDown ? 'Descending' : 'Ascending')} />
      </Panels>
      <Explanation sources={SOURCES}>
        <p>
          A radix sort compares nothing. It counts how many keys have each value of one digit, scans those
          counts to learn where each group starts, and moves every key there. Keys with the same digit keep
          their order, so after a pass for each digit, from the lowest up, all are sorted.
        </p>
        <p>
          The CUDA sample leaves this to Thrust. Trefoil's shader sorts each tile by its digit in workgroup
          memory first, so that the keys of one digit leave as one run. The reference is a merge sort, which
          shares no idea with either.
        </p>
      </Explanation>
    </>
  );
}
