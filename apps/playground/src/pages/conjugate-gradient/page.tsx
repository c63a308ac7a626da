import { PRECONDITIONERS } from '@trefoil/conjugate-gradient';
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { Explanation, type Sources } from '../../code/explanation.js';
import { counted } from '../../format.js';
import { useChoice } from '../../link/use-choice.js';
import { MachineContext } from '../../machine.js';
import { useInput } from '../../tasks/use-input.js';
import { useTask } from '../../tasks/use-task.js';
import { BackendCards } from '../../ui/backend-cards.js';
import { BackendSelect, Choice, Select } from '../../ui/controls.js';
import { FileDrop } from '../../ui/file-drop.js';
import { InputStatus } from '../../ui/input-status.js';
import { Panel } from '../../ui/panel.js';
import { Result } from '../../ui/result.js';
import { Curves } from './curves.js';
import { PRECONDITIONER_NAMES } from './describe.js';
import { HeatMap } from './heat-map.js';
import type { System } from './system.js';

const SOURCES: Sources = {
  reference: {
    first: 'solve.ts',
    files: import.meta.glob('../../../../../packages/conjugate-gradient/src/{reference,loops}/*.ts', {
      query: '?raw',
      import: 'default',
      eager: true,
    }),
  },
  wasm: {
    first: 'vectors.ts',
    files: import.meta.glob('../../../../../packages/conjugate-gradient/assembly/*.ts', {
      query: '?raw',
      import: 'default',
      eager: true,
    }),
  },
  webgpu: {
    first: 'update.wgsl',
    files: import.meta.glob('../../../../../packages/conjugate-gradient/src/*/shaders/*.wgsl', {
      query: '?raw',
      import: 'default',
      eager: true,
    }),
  },
};

const PROBLEM_NAMES = { mixed: 'Poisson, mixed materials', one: 'Poisson, one material', file: 'Your file' };

function factsOf({ matrix, notes }: System): string[] {
  return [counted(matrix.rowCount, 'unknown'), counted(matrix.values.length, 'nonzero'), ...notes];
}

export function Page(): VNode {
  const machine = useContext(MachineContext);
  const materials = useChoice('materials', ['mixed', 'one']);
  const side = useChoice('grid', [64, 128, 256, 512, 1024], machine.adapter?.software ? 64 : 128);
  const backend = useChoice('backend', machine.backends, machine.cpuBackend);
  const preconditioner = useChoice('preconditioner', PRECONDITIONERS, 'jacobi');
  const source = useInput('loadSystem', { side, materials });
  const { system } = source.state;
  const solving = useTask('converge', system && { system, backend: backend.value }, { source });
  const comparison = useTask('compareSolves', system && { system, preconditioner: preconditioner.value }, {
    source,
    waits: solving.isBusy,
  });
  return (
    <>
      <Panel title="Convergence" job={solving}>
        <div class="controls">
          <FileDrop what="a .mtx file" accept=".mtx,.gz" onFile={source.setFile} />
          <Select<keyof typeof PROBLEM_NAMES>
            label="Problem"
            options={source.file ? [...materials.options, 'file'] : materials.options}
            nameOf={(each) => PROBLEM_NAMES[each]}
            value={source.file ? 'file' : materials.value}
            onChange={(problem) => {
              if (problem === 'file') return;
              source.setFile(undefined);
              materials.onChange(problem);
            }}
          />
          {!source.file && <Select label="Grid" {...side} nameOf={(each) => `${each} × ${each}`} />}
          <BackendSelect label="Solved by" {...backend} />
        </div>
        <InputStatus input={source} name={system?.name ?? ''} facts={system ? factsOf(system) : []} />
        <Result job={solving}>
          <div class="solve">
            <Curves curves={solving.state} />
            <HeatMap solution={solving.state.solution} />
          </div>
        </Result>
      </Panel>
      <BackendCards
        job={comparison}
        rule="The residual is worked out again from each x, and what the solver says of it must be true."
      >
        <Choice label="Preconditioner" {...preconditioner} nameOf={(each) => PRECONDITIONER_NAMES[each]} />
      </BackendCards>
      <Explanation sources={SOURCES}>
        <p>
          Conjugate gradients solve A x = b for a symmetric positive definite A, with one sparse product and a
          few dot products in each step. No step undoes an earlier one. A preconditioner is a cheap guess at
          A's inverse: Jacobi divides by the diagonal, and multigrid smooths the error on ever coarser grids.
        </p>
        <p>
          The steps are so short that launching them is the main cost, which the CUDA sample saves by
          replaying a graph. On WebGPU the scalars stay on the device, and the host looks only between
          batches. It iterates in f32, and corrects in f64.
        </p>
      </Explanation>
    </>
  );
}
