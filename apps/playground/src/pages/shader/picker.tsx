import type { VNode } from 'preact';
import { Select } from '../../ui/controls.js';
import { nameOfJob } from './choices.js';
import { type Draft, listDrafts } from './drafts.js';
import { examplesOf } from './examples.js';
import { draftOf, exampleOf, type Shader, startOf } from './opening.js';

export function nameOfDraft({ job, name }: Draft, beside?: string): string {
  return job === beside ? name : `${name} (${nameOfJob(job)})`;
}

/** The job's examples, and then all of the visitor's shaders: any of them can be checked as any job. */
export function Picker({ shader, onOpen }: { shader: Shader; onOpen(shader: Shader): void }): VNode {
  const { job, example, key } = shader;
  const examples = Object.keys(examplesOf(job));
  const drafts = listDrafts().sort((a, b) => Number(b.job === job) - Number(a.job === job));
  const options = [...examples, ...drafts];
  return (
    <Select<string | Draft | undefined>
      label="Example"
      options={options}
      nameOf={(own) => (typeof own === 'object' ? nameOfDraft(own, job) : String(own))}
      value={example ?? drafts.find((own) => own.key === key)}
      onChange={(own) =>
        onOpen(typeof own === 'string' ? exampleOf(job, own) : (draftOf(job, own?.key) ?? startOf(job)))
      }
    />
  );
}
