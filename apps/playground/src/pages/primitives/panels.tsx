import type { ComponentChildren, VNode } from 'preact';
import { formatSize } from '../../format.js';
import { useTask } from '../../tasks/use-task.js';
import { BackendCards } from '../../ui/backend-cards.js';
import { Panel } from '../../ui/panel.js';
import { Result } from '../../ui/result.js';
import { CPU_SERIES, type SweepStyle } from '../../ui/sweep-chart.js';
import { SweepPanel } from '../../ui/sweep-panel.js';
import { Bars } from './bars.js';
import type { Problem } from './problem.js';

const STYLE: SweepStyle = {
  label: 'Speed against size, for each backend',
  unit: 'M values/s',
  x: { type: 'log', label: 'i32 values' },
  formatX: formatSize,
  series: { ...CPU_SERIES, WebGPU: { colour: 'var(--webgpu)', about: 'the kernels alone', isBold: true } },
};

/** All that the pages of scan and sort have in common. The children are the controls. */
export function Panels({ problem, children }: { problem: Problem; children: ComponentChildren }): VNode {
  const example = useTask('runExample', problem);
  const comparison = useTask('comparePrimitives', problem, { waits: example.isBusy });
  const sweep = useTask('sweepPrimitive', problem, { waits: example.isBusy || comparison.isBusy });
  return (
    <>
      <Panel title="A small example" job={example}>
        <div class="controls">{children}</div>
        <Result job={example}>
          <div class="pair">
            <Bars title="Input" values={example.state.before} colour="var(--series-5)" />
            <Bars title="Result" values={example.state.after} colour="var(--accent)" />
          </div>
        </Result>
      </Panel>
      <BackendCards job={comparison} rule="Every element must be exactly right." />
      <SweepPanel
        job={sweep}
        style={STYLE}
        caption={`The same ${problem.job}, at several sizes`}
        gpuTitle="Speed on the CPU and the GPU"
        gpuCaption="The GPU's data is already in place, so small arrays show the cost of a launch."
      />
    </>
  );
}
