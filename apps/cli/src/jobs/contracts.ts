// From a job's name, or the path of a user's contract, to the contract.

import { existsSync } from 'node:fs';
import { show, TrefoilError } from '@trefoil/core';
import { refusal } from '@trefoil/core/internal';
import { type AnyContract, JOB_NAMES, JOBS, type Job, type JobOptions } from './list.js';

const OPTION_NAMES = [...new Set(Object.values(JOBS).flatMap(({ takes }) => takes))];

export function flagOf(option: string): string {
  return `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** Those that are set, or undefined if none is. */
export function jobOptionsIn(flags: JobOptions): Record<string, unknown> | undefined {
  const set = OPTION_NAMES.filter((name) => flags[name] !== undefined);
  return set.length > 0 ? Object.fromEntries(set.map((name) => [name, flags[name]])) : undefined;
}

export async function importFile(path: string): Promise<Record<string, unknown>> {
  return (await import('@trefoil/oracle/node')).loadModule(path, import.meta.url);
}

/** Its default export is the contract. */
async function jobInFile(path: string): Promise<Job> {
  if (!/\.[cm]?[jt]s$|[\\/]/.test(path) && !existsSync(path))
    throw refusal(
      `${show(path)} is no job: give the path of a contract's module, or one of ${JOB_NAMES.join(', ')}`,
    );
  const [{ default: own }, { defineContract }] = await Promise.all([
    importFile(path),
    import('@trefoil/oracle'),
  ]);
  const given = own as AnyContract | undefined;
  if (typeof given !== 'object' || typeof given?.name !== 'string' || !given.generator)
    throw new TrefoilError(
      'invalid-file',
      `${path}: its default export is ${show(own)}, but must be a contract, as defineContract gives`,
    );
  return {
    takes: [],
    load: async () => (typeof given.judge === 'function' && given.cases ? given : defineContract(given)),
  };
}

export function refuseStrayOptions(job: string, flags: JobOptions, takes: Job['takes'] = []): void {
  const stray = Object.keys(jobOptionsIn(flags) ?? {}).find(
    (name) => !takes.includes(name as keyof JobOptions),
  );
  if (stray)
    throw refusal(
      `${flagOf(stray)} is not for ${job}${takes.length > 0 ? `, which takes ${takes.map(flagOf).join(', ')}` : ''}`,
    );
}

export async function contractOf(job: string, flags: JobOptions): Promise<AnyContract> {
  const { takes, load } = Object.hasOwn(JOBS, job) ? JOBS[job] : await jobInFile(job);
  refuseStrayOptions(job, flags, takes);
  const options: JobOptions = jobOptionsIn(flags) ?? {};
  const contract = await load(options);
  const hasFloats = Object.values(contract.signature?.inputs ?? {}).some(({ type }) => type.startsWith('f'));
  const idle = (['specialValues', 'accuracy'] as const).find((name) => options[name] && !hasFloats);
  if (idle) throw refusal(`${flagOf(idle)} needs --type f32 or f64`);
  return contract;
}
