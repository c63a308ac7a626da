import type { Inputs, JobName } from './jobs.js';

/** One way to do a job, on inputs that are on the device. */
export interface Way {
  /** Asks for one run, and waits for nothing that it need not. */
  run(): void | Promise<void>;
  /** Submits all that was asked for. */
  flush(): void | Promise<void>;
  /** The last run's result. */
  read(): Promise<ArrayLike<number>>;
  destroy(): void;
}

/** By name. The fastest that is right counts. */
export type Ways = Record<string, () => Way | Promise<Way>>;

export interface Contender {
  device: GPUDevice;
  /** For each job its ways, or why it has none. */
  offers: { [Name in JobName]?: ((input: Inputs[Name]) => Ways) | string };
}

/** The same ways for both sizes. */
export function sorts(waysOf: (keys: Uint32Array, isPairs: boolean) => Ways): Contender['offers'] {
  const [keys, pairs] = [false, true].map(
    (isPairs) => (input: Inputs['sortKeys']) => waysOf(input.keys, isPairs),
  );
  return { sortKeys: keys, sortMoreKeys: keys, sortPairs: pairs, sortMorePairs: pairs };
}

export function waysOver<Choice>(
  choices: readonly Choice[],
  nameOf: (choice: Choice) => string,
  create: (choice: Choice) => Way,
): Ways {
  return Object.fromEntries(choices.map((choice) => [nameOf(choice), () => create(choice)]));
}
