import { JOB_NAMES } from '@trefoil/cli/dist/jobs/list.js';
import { messageOf } from '@trefoil/core';
import type { VNode } from 'preact';
import { useContext, useMemo, useState } from 'preact/hooks';
import { Editor, type Problem } from '../../code/editor.js';
import { MachineContext } from '../../machine.js';
import { useTask } from '../../tasks/use-task.js';
import { Select } from '../../ui/controls.js';
import { Download } from '../../ui/download.js';
import { FileDrop } from '../../ui/file-drop.js';
import { Panel } from '../../ui/panel.js';
import type { Submission } from './check.js';
import { draftOf, saveDraft } from './drafts.js';
import { examplesOf, STARTER } from './jobs.js';
import { ProtocolHelp } from './protocol-help.js';
import { readShader } from './read-shader.js';
import { Report } from './report.js';

const OWN = 'Your shader';

/** The page opens on a mistake, with a seed, so that it always has the same thing to show. */
const OPENING: Submission = { job: 'convolve', source: Object.values(examplesOf('convolve'))[1], seed: 1 };

/** Both the compiler and the reader of directives say where, in their messages. */
function problemsIn(messages: readonly string[]): Problem[] {
  return messages.flatMap((text) => {
    const [, line, column = 1, message] = text.match(/\bline ([1-9]\d*)(?:, column (\d+))?: (.*)/s) ?? [];
    return line ? [{ line: Number(line), column: Math.max(1, Number(column)), message }] : [];
  });
}

export function Page(): VNode {
  const hasGpu = Boolean(useContext(MachineContext).adapter);
  const [{ job, source }, setShader] = useState(OPENING);
  const [submitted, setSubmitted] = useState(OPENING);
  const [fileError, setFileError] = useState<string>();
  const checking = useTask('checkShader', hasGpu ? submitted : undefined);
  const findings = checking.isStale ? undefined : checking.state.findings;
  const isCurrent = submitted.job === job && submitted.source === source;
  const { error } = checking;
  const problems = useMemo(
    () => problemsIn(error ? [error] : (findings?.compileErrors ?? [])),
    [error, findings],
  );

  const draft = draftOf(job);
  const examples = { ...examplesOf(job), ...(draft !== undefined && { [OWN]: draft }) } as Record<
    string,
    string
  >;
  const names = Object.keys(examples);
  const example = names.find((name) => examples[name] === source) ?? OWN;
  const starterLines = examples[STARTER].split('\n');
  const brokenLine =
    example === OWN ? 0 : source.split('\n').findIndex((line, i) => line !== starterLines[i]) + 1;

  function open(shader: Submission): void {
    setFileError(undefined);
    setShader(shader);
    setSubmitted(shader);
  }
  function submit(): void {
    open({ job, source });
    checking.rerun();
  }
  function edit(text: string): void {
    saveDraft(job, text);
    setShader({ job, source: text });
  }
  async function openFile(file: File): Promise<void> {
    try {
      const text = await readShader(file);
      saveDraft(job, text);
      open({ job, source: text });
    } catch (cause) {
      setFileError(messageOf(cause));
    }
  }

  return (
    <div class="workbench">
      <Panel title="Shader">
        <div class="controls">
          <Select
            label="Job"
            options={JOB_NAMES}
            value={job}
            onChange={(next) => open({ job: next, source: draftOf(next) ?? examplesOf(next)[STARTER] })}
          />
          <Select
            label="Example"
            options={names}
            value={example}
            onChange={(name) => open({ job, source: examples[name] })}
          />
          <div class="actions">
            <button
              type="button"
              class="primary"
              disabled={!hasGpu}
              title="Ctrl+Enter or ⌘Enter"
              onClick={submit}
            >
              Check
            </button>
          </div>
        </div>
        <p class="caption">
          {starterLines[0].replace(/^\/\/ |`/g, '')}
          {brokenLine > 0 && ` This example parts from the starter at line ${brokenLine}.`}
        </p>
        <Editor text={source} problems={isCurrent ? problems : undefined} onEdit={edit} onSubmit={submit} />
        {fileError && (
          <p class="error" role="alert">
            {fileError}
          </p>
        )}
        <div class="controls">
          <FileDrop what="a .wgsl file" accept=".wgsl,.txt" onFile={openFile} />
          <Download label="Download shader" fileName={`${job}.wgsl`} create={() => new Blob([source])} />
        </div>
      </Panel>
      <Panel title="Verdict" job={hasGpu ? checking : undefined}>
        {!hasGpu && (
          <p>
            A shader can be checked only where there is WebGPU. The command, <code>trefoil check</code>, needs
            no GPU.
          </p>
        )}
        {findings && !isCurrent && <p class="notice">The shader has changed since this check.</p>}
        <div role="status" class="unseen">
          {findings && `The verdict is: ${findings.verdict}`}
        </div>
        {findings && <Report findings={findings} job={submitted.job} />}
      </Panel>
      <ProtocolHelp />
    </div>
  );
}
