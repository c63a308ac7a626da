import { useLayoutEffect, useState } from 'preact/hooks';
import type { Chosen } from '../link/use-choice.js';
import { type OwnFile, useOwnFile } from '../link/use-own-file.js';
import type { InputOf, StateOf } from './registry.js';
import { type Source, useTask } from './use-task.js';

type Loader = 'loadPhoto' | 'loadSystem';
type Settings<Name extends Loader> = Omit<InputOf<Name>, 'file'>;

export interface Input<State = object> extends OwnFile, Source {
  /** What was last loaded. Unless `isBusy`, it is what the choices ask for. */
  state: Partial<State>;
  /** Why the last choice was taken back. */
  refusal?: string;
}

/** Loads what a page works on. A load that is refused or cancelled puts the choices back to those on show. */
export function useInput<Name extends Loader>(
  name: Name,
  choices: { [Key in keyof Settings<Name>]: Chosen<Settings<Name>[Key]> },
): Input<StateOf<Name>> {
  const own = useOwnFile();
  const settings = Object.entries<Chosen<unknown>>(choices);
  const wanted: Record<string, unknown> & { file?: File } = {
    ...Object.fromEntries(settings.map(([key, { value }]) => [key, value])),
    file: own.file,
  };
  const [loaded, setLoaded] = useState<{ from: typeof wanted; state: Partial<StateOf<Name>> }>();
  const [refusal, setRefusal] = useState<string>();
  const isLoaded = loaded && Object.keys(wanted).every((key) => wanted[key] === loaded.from[key]);
  const job = useTask(name, isLoaded ? undefined : (wanted as InputOf<Name>));

  function takeBack(): void {
    if (own.file !== loaded?.from.file) own.setFile(loaded?.from.file);
    for (const [key, { value, onChange }] of settings) {
      if (loaded && value !== loaded.from[key]) onChange(loaded.from[key]);
    }
  }
  useLayoutEffect(() => {
    if (job.status === 'done') setLoaded({ from: wanted, state: job.state });
    // The generated input may be loading in place of a refused first file.
    if (job.status === 'running' && (loaded || own.file)) setRefusal(undefined);
    if (job.status !== 'failed') return;
    setRefusal(job.error);
    takeBack();
  }, [job.status]);

  return {
    ...own,
    state: loaded?.state ?? {},
    isBusy: !isLoaded && job.status !== 'failed',
    refusal,
    cancel: takeBack,
  };
}
