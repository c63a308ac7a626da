import type { VNode } from 'preact';
import { Explanation, type Sources } from '../../code/explanation.js';
import { formatCount } from '../../format.js';
import { upTo, useChoice } from '../../link/use-choice.js';
import { useTask } from '../../tasks/use-task.js';
import { BackendCards } from '../../ui/backend-cards.js';
import { Choice, Slider } from '../../ui/controls.js';
import { CPU_SERIES, type SweepStyle } from '../../ui/sweep-chart.js';
import { SweepPanel } from '../../ui/sweep-panel.js';
import { useSettled } from '../../ui/use-settled.js';

const SOURCES: Sources = {
  reference: {
    first: 'loops.ts',
    files: import.meta.glob('../../../../../packages/aggregated-atomics/src/reference/*.ts', {
      query: '?raw',
      import: 'default',
      eager: true,
    }),
  },
  wasm: {
    first: 'filter.ts',
    files: import.meta.glob('../../../../../packages/aggregated-atomics/assembly/*.ts', {
      query: '?raw',
      import: 'default',
      eager: true,
    }),
  },
  webgpu: {
    first: 'per-subgroup.wgsl',
    files: {
      ...import.meta.glob('./*.wgsl', { query: '?raw', import: 'default', eager: true }),
      ...import.meta.glob('../../../../../packages/aggregated-atomics/src/webgpu/shaders/*.wgsl', {
        query: '?raw',
        import: 'default',
        eager: true,
      }),
    },
  },
};

const STYLE: SweepStyle = {
  label: 'Speed against the share kept, for each way to filter',
  unit: 'G values/s',
  x: { label: 'share kept' },
  formatX: (percent) => `${percent}%`,
  series: {
    ...CPU_SERIES,
    'per element': { colour: 'var(--series-0)', about: 'no aggregation' },
    'per subgroup': { colour: 'var(--series-8)', about: 'as in CUDA' },
    'per workgroup': { colour: 'var(--series-4)', about: 'on any device' },
    tuned: { colour: 'var(--webgpu)', about: "Trefoil's own", isBold: true },
  },
};

export function Page(): VNode {
  const percent = useChoice('kept', upTo(100), 50);
  const stable = useChoice('stable', [true, false]);
  const comparison = useTask(
    'compareFilters',
    { percent: percent.value, stable: stable.value },
    { waits: !useSettled(percent.value) },
  );
  const sweep = useTask('sweepShares', {}, { waits: comparison.isBusy });
  const { count } = sweep.state;
  return (
    <>
      <BackendCards
        job={comparison}
        rule={`Exactly the right values must be kept, ${stable.value ? 'in their order' : 'in any order'}.`}
      >
        <Slider label="Share kept" {...percent} max={100} text={`${percent.value}%`} />
        <Choice label="Order" {...stable} nameOf={(isStable) => (isStable ? 'Stable' : 'Any')} />
      </BackendCards>
      <SweepPanel
        job={sweep}
        style={STYLE}
        caption={`Filtering ${count ? formatCount(count) : ''} integers that are already in place`}
        gpuTitle="One atomic per element, against aggregation"
        gpuCaption="Some drivers aggregate a lone counter by themselves, which closes the gap."
      />
      <Explanation sources={SOURCES}>
        <p>
          To pack the kept values densely, each needs a place of its own. The simple way is an atomic addition
          to one counter. But those additions happen one at a time, so the more values are kept, the longer
          thousands of threads stand in line.
        </p>
        <p>
          With aggregation, the threads of a subgroup first count what they keep among themselves. One of them
          reserves room for all, and each takes its place by its rank. The tuned kernel does the same for a
          whole tile of values.
        </p>
      </Explanation>
    </>
  );
}
