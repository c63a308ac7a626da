// Cases and results that lie on disk.
import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { show, TrefoilError } from '@trefoil/core';
import type { NamedCase, StoredResult } from '@trefoil/oracle';
import { readCase, readCaseFile, readInput, readOutput } from '@trefoil/oracle/node';
import { framed } from '../files/read.js';
import { jobOptionsIn } from '../jobs/contracts.js';
import type { AnyContract } from '../jobs/list.js';
import { progress } from '../show/output.js';
import type { CheckFlags } from './flags.js';

/** Each path is a case folder, or a folder of them. */
export async function caseFoldersIn(paths: readonly string[]): Promise<string[]> {
  const isCase = (folder: string): boolean => existsSync(join(folder, 'case.json'));
  const folders: string[] = [];
  for (const path of paths) {
    const inside = async (): Promise<string[]> =>
      (await readdir(path).catch(() => [])).sort().map((name) => join(path, name));
    const found = isCase(path) ? [path] : (await inside()).filter(isCase);
    if (found.length === 0) {
      const cause = existsSync(path)
        ? 'it is no folder with a case.json, and holds none'
        : 'there is no such folder';
      throw new TrefoilError('invalid-file', `${path}: ${cause}`);
    }
    folders.push(...found);
  }
  return folders;
}

/** The options that the cases were made with, which must be the same for all. */
export async function optionsOfCases(folders: readonly string[]): Promise<object | undefined> {
  const { options } = await readCaseFile(folders[0]);
  for (const folder of folders) {
    if (JSON.stringify((await readCaseFile(folder)).options) !== JSON.stringify(options))
      throw new TrefoilError(
        'invalid-file',
        `${folder} and ${folders[0]} were made with different flags; check them apart`,
      );
  }
  // A case may come from anywhere, so it chooses the contract and nothing else.
  const own = jobOptionsIn(options ?? {});
  const stray = Object.keys(options ?? {}).find((name) => !Object.hasOwn(own ?? {}, name));
  if (stray === undefined) return own;
  throw new TrefoilError(
    'invalid-file',
    `${join(folders[0], 'case.json')}: ${show(stray)} is no option of a job`,
  );
}

/** A case that fails only after another is preceded by that one. */
export async function casesToReplay(
  contract: AnyContract,
  folders: readonly string[],
): Promise<NamedCase<object>[]> {
  const cases: NamedCase<object>[] = [];
  for (const folder of folders) {
    const { input, previous } = await readCase(folder, contract);
    if (previous) cases.push({ name: join(folder, 'previous'), input: () => previous });
    cases.push({ name: folder, input: () => input });
  }
  return cases;
}

export async function* resultsInFolders(
  contract: AnyContract,
  folders: readonly string[],
): AsyncGenerator<StoredResult<object>> {
  for (const folder of folders) {
    progress(`judging ${folder}`);
    const { input } = await readCase(folder, contract);
    yield {
      name: folder,
      input,
      ...(await readOutput(contract, (name) => join(folder, `${name}.npy`), input)),
    };
  }
}

export async function resultInFiles(
  contract: AnyContract,
  { file = {}, set = {} }: CheckFlags,
): Promise<StoredResult<object>> {
  const { inputs = {}, outputs = {}, parameters = [] } = contract.signature ?? {};
  const arrays = [...Object.keys(inputs), ...Object.keys(outputs)];
  const refuse = (message: string): TrefoilError => new TrefoilError('invalid-argument', message);
  for (const [flag, given, known] of [
    ['--file', file, arrays],
    ['--set', set, parameters],
  ] as const) {
    const stray = Object.keys(given).find((name) => !known.includes(name));
    if (stray)
      throw refuse(`${flag} names ${stray}, but ${contract.name} has: ${known.join(', ') || 'none'}`);
  }
  for (const name of arrays) {
    if (!file[name]) throw refuse(`${contract.name} also needs --file ${name}=PATH`);
    if (!existsSync(file[name]))
      throw new TrefoilError('invalid-file', `${file[name]}: there is no such file`);
  }
  const input = await readInput(contract, (name) => file[name], set).catch((error: unknown) => {
    const name = (error as TrefoilError).subject?.parameter;
    throw framed(error, '', name ? `; give it with --set ${name}=VALUE` : '');
  });
  return {
    name: Object.values(file).join(', '),
    input,
    ...(await readOutput(contract, (name) => file[name], input)),
  };
}
