import type { VNode } from 'preact';
import type { Input } from '../tasks/use-input.js';
import { Alert } from './alert.js';

interface InputStatusProps {
  input: Input;
  name: string;
  facts: readonly string[];
}

/** What a page is working on, and why the last file was refused, if it was. */
export function InputStatus({ input, name, facts }: InputStatusProps): VNode {
  const { file, isBusy, isFileMissing } = input;
  return (
    <div class="input-status">
      <Alert text={input.refusal} />
      {isFileMissing && (
        <p class="notice">
          <strong>A link or a reload cannot keep a file.</strong> These choices were made for one. Choose it
          again, in place of this generated input.
        </p>
      )}
      <p class="subject" role="status">
        {isBusy ? (
          'Loading… '
        ) : (
          <>
            <bdi>{name}</bdi> <span class="aside">{facts.join(' · ')}</span>
          </>
        )}
        {isBusy && file && (
          <button type="button" onClick={input.cancel}>
            Cancel
          </button>
        )}
      </p>
      {file && <p class="aside">A link to this page has your choices, but not your file.</p>}
    </div>
  );
}
