import type { VNode } from 'preact';
import { Explanation, type Sources } from '../../code/explanation.js';
import { formatCount, formatSize } from '../../format.js';
import { keysOf, useChoice } from '../../link/use-choice.js';
import { useTask } from '../../tasks/use-task.js';
import { BackendCards } from '../../ui/backend-cards.js';
import { Choice, Select } from '../../ui/controls.js';
import { Panel } from '../../ui/panel.js';
import { Result } from '../../ui/result.js';
import { CPU_SERIES, type SweepStyle } from '../../ui/sweep-chart.js';
import { SweepPanel } from '../../ui/sweep-panel.js';
import { DigitsTable } from './digits-table.js';
import { KINDS } from './kinds.js';

const SOURCES: Sources = {
  reference: {
    first: 'loops.ts',
    files: import.meta.glob('../../../../../packages/reduction/src/reference/*.ts', {
      query: '?raw',
      import: 'default',
      eager: true,
    }),
  },
  wasm: {
    first: 'float-sums.ts',
    files: import.meta.glob('../../../../../packages/reduction/assembly/*.ts', {
      query: '?raw',
      import: 'default',
      eager: true,
    }),
  },
  webgpu: {
    first: 'kernel7.wgsl',
    files: import.meta.glob('../../../../../packages/reduction/src/*/shaders/*.wgsl', {
      query: '?raw',
      import: 'default',
      eager: true,
    }),
  },
};

const COUNTS = [2 ** 16, 2 ** 20, 2 ** 22, 2 ** 24];

const IDEAS = [
  'a tree, with idle lanes',
  'the lowest lanes add',
  'no bank conflicts',
  'adds while loading',
  'shuffles at the end',
  'unrolled',
  'a grid that strides',
  'subgroups first',
  'a library collective',
  'larger teams',
];

const STYLE: SweepStyle = {
  label: 'Bandwidth against size, for each way to sum',
  unit: 'GB/s',
  x: { type: 'log', label: 'f32 values' },
  formatX: formatSize,
  series: {
    ...CPU_SERIES,
    ...Object.fromEntries(
      IDEAS.map((about, kernel) => [`kernel ${kernel}`, { about, colour: `var(--series-${kernel})` }]),
    ),
    tuned: { colour: 'var(--webgpu)', about: "Trefoil's own", isBold: true },
  },
};

export function Page(): VNode {
  const kind = useChoice('values', keysOf(KINDS));
  const count = useChoice('count', COUNTS, 2 ** 20);
  const exact = useChoice('exact', [false, true]);
  const data = { kind: kind.value, count: count.value };
  const digits = useTask('countDigits', data);
  const comparison = useTask('compareSums', { ...data, exact: exact.value }, { waits: digits.isBusy });
  const sweep = useTask('sweepSizes', {}, { waits: digits.isBusy || comparison.isBusy });
  return (
    <>
      <Panel title="Naive against exact" job={digits}>
        <div class="controls">
          <Select label="Values" {...kind} nameOf={(each) => KINDS[each]} />
          <Select label="How many" {...count} nameOf={formatCount} />
        </div>
        <Result job={digits}>
          <DigitsTable {...digits.state} />
        </Result>
      </Panel>
      <BackendCards
        job={comparison}
        rule={
          exact.value
            ? 'The result must be the true sum, rounded once: the same bits everywhere.'
            : 'The result must lie within a bound that follows from the data and the rounding.'
        }
      >
        <Choice label="Sum" {...exact} nameOf={(isExact) => (isExact ? 'Exact' : 'Fast')} />
      </BackendCards>
      <SweepPanel
        job={sweep}
        style={STYLE}
        caption="Bytes summed in a second, on data that is already in place"
        gpuTitle="Bandwidth, kernel by kernel"
        gpuCaption="Small arrays show the cost of a launch, and large ones the speed of memory."
      />
      <Explanation sources={SOURCES}>
        <p>
          A GPU sums as a tree. Each workgroup folds its share of the array in half, again and again, until
          one number is left, and a second pass adds those. The CUDA sample gets there in ten kernels, each
          with one more idea, until the only limit is how fast memory can be read.
        </p>
        <p>
          Every float addition rounds, so the order changes the answer, and a long loop drifts. The exact sum
          adds each value into a wide integer accumulator and rounds just once, at the end. No order can
          change that.
        </p>
      </Explanation>
    </>
  );
}
