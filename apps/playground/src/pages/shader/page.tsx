import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { Editor, type Problem } from '../../code/editor.js';
import { useChoice } from '../../link/use-choice.js';
import { useTask } from '../../tasks/use-task.js';
import { Alert } from '../../ui/alert.js';
import { Select } from '../../ui/controls.js';
import { Download } from '../../ui/download.js';
import { FileDrop } from '../../ui/file-drop.js';
import { Panel } from '../../ui/panel.js';
import { JOB_CHOICES, NO_JOB, nameOfJob, nameOfSubgroups, SUBGROUP_CHOICES } from './choices.js';
import { CopyLink } from './copy-link.js';
import { deleteDraft, isSaved, listDrafts } from './drafts.js';
import { examplesOf, STARTER } from './examples.js';
import { type Shader, startOf } from './opening.js';
import { nameOfDraft, Picker } from './picker.js';
import { problemsOf } from './problems.js';
import { ProtocolHelp } from './protocol-help.js';
import { type OpenShader, useShader } from './use-shader.js';
import { VerdictPanel } from './verdict-panel.js';

/** So that an example always has the same thing to show. */
const EXAMPLE_SEED = 1;

function captionOf({ job, text, example }: Shader): string {
  const starter = examplesOf(job)[STARTER].split('\n');
  const about = starter[0].replace(/^\/\/ |`/g, '');
  const line = example ? text.split('\n').findIndex((own, i) => own !== starter[i]) + 1 : 0;
  return line > 0 ? `${about} This example parts from the starter at line ${line}.` : about;
}

function unsavedWarning(): string | undefined {
  const names = listDrafts().flatMap((own) => (isSaved(own.key) ? [] : nameOfDraft(own)));
  if (names.length === 0) return undefined;
  return `Not saved, since the browser's storage is full or blocked: ${names.join(', ')}. Download the shader or copy its link before you close this page.`;
}

function Workbench({ shader, opening, refusal, isForked, open, openFile, edit }: OpenShader): VNode {
  const { job, text, example } = shader;
  const subgroups = useChoice('subgroups', SUBGROUP_CHOICES);
  const [asked, setAsked] = useState<{ opening: number }>();
  // Every choice starts a check, but an edit does not.
  const submitted = useMemo(
    () => ({ job, source: text, subgroups: subgroups.value, seed: example ? EXAMPLE_SEED : undefined }),
    [opening, subgroups.value, asked],
  );
  const checking = useTask('checkShader', submitted);
  const isEdited = submitted.source !== text;
  const { verdict } = checking.finished;
  const problems = useMemo(() => problemsOf(verdict, checking.error), [verdict, checking.error]);
  const [cursor, setCursor] = useState<{ opening: number; at: Pick<Problem, 'line' | 'column'> }>();

  // The list of drafts follows other tabs.
  const [, setChange] = useState<Event>();
  useEffect(() => {
    addEventListener('storage', setChange);
    return () => removeEventListener('storage', setChange);
  }, []);
  const draft = listDrafts().find(({ key }) => key === shader.key);

  function submit(): void {
    setAsked({ opening });
    checking.rerun();
  }
  function remove(): void {
    if (!draft || !confirm(`Delete "${nameOfDraft(draft)}" for good?`)) return;
    deleteDraft(draft.key);
    open(startOf(job));
  }

  return (
    <div class="workbench">
      <Panel title="Shader">
        <div class="controls shader-choices">
          <Select
            label="Job"
            options={JOB_CHOICES}
            nameOf={nameOfJob}
            value={job}
            onChange={(next) => open(startOf(next))}
          />
          <Picker shader={shader} onOpen={open} />
          <Select label="Subgroup size" {...subgroups} nameOf={nameOfSubgroups} />
          <div class="actions">
            <button type="button" class="primary" title="Ctrl+Enter or ⌘Enter" onClick={submit}>
              Check
            </button>
          </div>
        </div>
        <p class="caption">{captionOf(shader)}</p>
        <Alert text={refusal} />
        <Editor
          key={opening}
          text={text}
          problems={isEdited ? undefined : problems}
          cursor={cursor?.opening === opening ? cursor.at : undefined}
          onEdit={edit}
          onSubmit={submit}
        />
        <Alert text={unsavedWarning()} />
        {isForked && draft && (
          <p class="notice" role="status">
            Another tab changed this shader, so both are kept. This one is now "{draft.name}".
          </p>
        )}
        <div class="controls tools">
          <FileDrop what="a .wgsl file" accept=".wgsl,.txt" onFile={openFile} />
          <Download
            label="Download shader"
            fileName={`${job === NO_JOB ? 'shader' : job}.wgsl`}
            create={() => new Blob([text])}
          />
          {draft && (
            <button type="button" onClick={remove}>
              Delete
            </button>
          )}
          <CopyLink shader={shader} subgroups={subgroups.value} />
        </div>
      </Panel>
      <VerdictPanel
        checking={{ ...checking, rerun: submit }}
        isEdited={isEdited}
        isAwaited={asked?.opening === opening}
        reveal={({ line, column }) => setCursor({ opening, at: { line, column } })}
        dropJob={job === NO_JOB || example ? undefined : () => open({ ...shader, job: NO_JOB })}
      />
      <ProtocolHelp hasJob={job !== NO_JOB} />
    </div>
  );
}

export function Page(): VNode | undefined {
  const shader = useShader();
  return shader && <Workbench {...shader} />;
}
