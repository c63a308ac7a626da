import type { Pattern } from '@trefoil/primitives/oracle';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Explanation } from '../../code/explanation.js';
import { useTask } from '../../tasks/use-task.js';
import { BackendCards } from '../../ui/backend-cards.js';
import { Choice } from '../../ui/controls.js';
import { sourcesAt } from './sources.js';

const SOURCES = sourcesAt('radix.ts', 'scatter.wgsl');
const PATTERNS: readonly Pattern[] = ['any bits', 'few values', 'descending'];

export function Page(): VNode {
  const [pattern, setPattern] = useState<Pattern>('any bits');
  return (
    <>
      <BackendCards job={useTask('compareSorts', { pattern })} rule="Every key must be in its place.">
        <Choice label="Keys" options={PATTERNS} value={pattern} onChange={setPattern} />
      </BackendCards>
      <Explanation sources={SOURCES}>
        <p>
          A radix sort compares nothing. It counts how many keys have each value of one digit, scans those
          counts to learn where each group starts, and moves every key there. Keys with the same digit keep
          their order, so after a pass for each digit, from the lowest up, all are sorted.
        </p>
      </Explanation>
    </>
  );
}
