import { BORDERS, type Border } from '@trefoil/convolution';
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { Explanation, type Sources } from '../../code/explanation.js';
import { formatMs } from '../../format.js';
import { upTo, useChoice } from '../../link/use-choice.js';
import { MachineContext } from '../../machine.js';
import { PngDownload } from '../../photos/picture.js';
import { usePhoto } from '../../photos/use-photo.js';
import { useTask } from '../../tasks/use-task.js';
import { BackendCards } from '../../ui/backend-cards.js';
import { BackendSelect, Choice, Slider } from '../../ui/controls.js';
import { Panel } from '../../ui/panel.js';
import { Result } from '../../ui/result.js';
import { useSettled } from '../../ui/use-settled.js';
import { BeforeAndAfter } from './before-and-after.js';

const SOURCES: Sources = {
  reference: {
    first: 'loops.ts',
    files: import.meta.glob('../../../../../packages/convolution/src/reference/*.ts', {
      query: '?raw',
      import: 'default',
      eager: true,
    }),
  },
  wasm: {
    first: 'combine.ts',
    files: import.meta.glob('../../../../../packages/convolution/assembly/*.ts', {
      query: '?raw',
      import: 'default',
      eager: true,
    }),
  },
  webgpu: {
    first: 'fused.wgsl',
    files: import.meta.glob('../../../../../packages/convolution/src/*/shaders/*.wgsl', {
      query: '?raw',
      import: 'default',
      eager: true,
    }),
  },
};

const CONTINUATIONS: Record<Border, string> = {
  nearest: 'd d d',
  constant: '0 0 0',
  reflect: 'd c b',
  mirror: 'c b a',
  wrap: 'a b c',
};

export function Page(): VNode {
  const machine = useContext(MachineContext);
  const { photo, original, fileName, source, picker } = usePhoto();
  const sigma = useChoice('sigma', upTo(16, 10), 4);
  const border = useChoice('border', BORDERS, 'nearest');
  // Not WebGPU at first: it compiles a shader for each new radius, which makes the slider stutter.
  const backend = useChoice('backend', machine.backends, machine.cpuBackend);
  const blur = photo && { photo, sigma: sigma.value, border: border.value };
  const blurred = useTask('blur', blur && { ...blur, backend: backend.value }, { source, follows: true });
  const waits = !useSettled(sigma.value) || blurred.isBusy;
  const comparison = useTask('compareBlurs', blur, { source, waits });
  const { image, ms } = blurred.state;
  return (
    <>
      <Panel title="Gaussian blur" job={blurred}>
        {picker}
        <div class="controls">
          <Slider label="Sigma" {...sigma} max={16} step={0.1} text={`${sigma.value.toFixed(1)} px`} />
          <Choice label="Border" {...border} />
          <BackendSelect label="Drawn by" {...backend} />
          <PngDownload image={blurred.finished.image} sourceName={fileName} ending="blurred" />
        </div>
        <Result job={blurred}>
          <BeforeAndAfter before={original} after={image} />
          <p class="caption">
            Past the border, a row <code>a b c d</code> goes on as <code>{CONTINUATIONS[border.value]}</code>.
            {ms !== undefined && ` This picture took ${formatMs(ms)}.`}
          </p>
        </Result>
      </Panel>
      <BackendCards
        job={comparison}
        rule="Every sample must be a rounding of a value within a derived bound of the true one."
      />
      <Explanation sources={SOURCES}>
        <p>
          A blurred pixel is a weighted mean of its neighbours. A Gaussian's weights are separable, so one
          pass along the rows and one along the columns do the work of the whole square: at a radius of 16, 66
          multiplications in place of 1,089.
        </p>
        <p>
          The CUDA sample lets the texture unit fetch the neighbours and clamp them at the border. Trefoil's
          shader keeps the first pass's sums on the chip, and runs both passes in one dispatch. WASM filters
          four samples in each instruction.
        </p>
      </Explanation>
    </>
  );
}
