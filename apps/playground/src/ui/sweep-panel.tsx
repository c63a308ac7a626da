import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { MachineContext } from '../machine.js';
import type { Sweep } from '../measure/sweep.js';
import type { Job } from '../tasks/use-task.js';
import { Panel } from './panel.js';
import { Result } from './result.js';
import { SweepChart, type SweepStyle } from './sweep-chart.js';

interface SweepPanelProps {
  job: Job<Sweep>;
  style: SweepStyle;
  /** What is timed. */
  caption: string;
  /** Each of these promises kernels, so it is shown only where there is WebGPU. */
  gpuTitle: string;
  gpuCaption: string;
}

export function SweepPanel({ job, style, caption, gpuTitle, gpuCaption }: SweepPanelProps): VNode {
  const { adapter } = useContext(MachineContext);
  return (
    <Panel title={adapter ? gpuTitle : 'Speed on the CPU'} job={job}>
      <Result job={job}>
        <SweepChart sweep={job.state} style={style} />
      </Result>
      <p class="caption">
        {caption}; higher is better. Every result is checked.{' '}
        {adapter ? gpuCaption : 'In a browser with WebGPU, this chart has the GPU as well.'}
      </p>
    </Panel>
  );
}
