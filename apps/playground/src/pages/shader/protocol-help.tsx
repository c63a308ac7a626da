import type { VNode } from 'preact';
import { Panel } from '../../ui/panel.js';

const DIRECTIVES = {
  'dispatch(entry, x, y, z)':
    'Run an entry point with so many workgroups. Dispatches run in the order written.',
  'scratch(name, length)': 'A buffer of your own.',
  'fill(name, value)': 'Set every word of a buffer. Outputs otherwise start full of poison.',
  'repeat(times, flag) … end()': 'A loop, which ends early once the buffer named by flag is not 0.',
  'supports(count <= 65536)': 'Leave out the sizes that your shader is not meant for.',
};

const ASSUMPTIONS = {
  'assume(params.width = 64)': 'A number, the parts of a vector, or an override.',
  'assume(indices = 63 - i)': 'The elements of an array, which i counts. A list of values repeats.',
  'assume(length(values) = 1000)': 'How many it has. For a texture, size(image) = 64, 48.',
  'assume(workgroups(main) = 4, 4)': 'How many workgroups an entry point gets.',
};

const WITH_NO_JOB = (
  <>
    <p>
      Each entry point runs by itself on the sanitizer, a WebGPU device that records every access. Buffers,
      textures, samplers and overrides are made up from their declarations. External and multisampled textures
      and arrays of bindings cannot be, and a template must be expanded first.
    </p>
    <p>
      A correct shader can fault on inputs that its host would never give, so a finding names those that bear
      on it. To give your own, write comments that start with <code>{'// trefoil:'}</code>
    </p>
  </>
);

const WITH_A_JOB = (
  <>
    <p>
      The oracle runs your shader on inputs aimed where kernels go wrong: empty arrays, the edges of tiles,
      ties and cancellation. The small ones run on the sanitizer, which finds races and needs no GPU. Then all
      run on your GPU, if there is one. Any legal order of operations passes, since each tolerance is derived
      from the data. When an input fails, it is shrunk until little but the mistake is left.
    </p>
    <p>
      Name your buffers as the job does, in any group and binding. A uniform struct <code>params</code> gets
      the sizes and parameters that it names. One entry point needs nothing more; for the rest, write comments
      that start with <code>{'// trefoil:'}</code>
    </p>
  </>
);

export function ProtocolHelp({ hasJob }: { hasJob: boolean }): VNode {
  const comments = {
    ...(hasJob ? DIRECTIVES : ASSUMPTIONS),
    'allow(race)': 'On the line of a fault that is meant.',
  };
  return (
    <Panel title="How it works">
      <div class="prose">{hasJob ? WITH_A_JOB : WITH_NO_JOB}</div>
      <dl class="facts">
        {Object.entries(comments).map(([directive, meaning]) => (
          <div key={directive}>
            <dt>
              <code>{directive}</code>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
}
