// The runner for a port, or for a reference, as the flags name it.

import { existsSync } from 'node:fs';
import type { TrefoilError } from '@trefoil/core';
import { encodingOf, refusal } from '@trefoil/core/internal';
import { refuseOtherFormat } from '@trefoil/formats';
import type { LaunchModule, Runner } from '@trefoil/oracle';
import { cudaPort, isolatedShaderPort, modulePort, programPort, pythonPort } from '@trefoil/oracle/node';
import { framed, parseFile } from '../files/read.js';
import { importFile, jobOptionsIn } from '../jobs/contracts.js';
import type { AnyContract } from '../jobs/list.js';
import type { CheckFlags } from './flags.js';

/** By its byte order mark, which is dropped. */
export function readText(path: string): Promise<string> {
  return parseFile(path, (bytes) => {
    refuseOtherFormat(bytes, 'source code');
    return new TextDecoder(encodingOf(bytes)).decode(bytes);
  });
}

/** What is wrong with a module or a shader as a file is told with its name. */
function naming(file: string, runner: Runner<object>): Runner<object> {
  const { open, run } = runner;
  const named = (error: TrefoilError): never => {
    throw error.code === 'invalid-file' ? framed(error, `${file}: `) : error;
  };
  return Object.assign(runner, {
    open: async (options) => (await open?.(options).catch(named)) ?? {},
    run: (inputs, options) => run(inputs, options).catch(named),
  } satisfies Runner<object>);
}

export async function runnerOf(
  contract: AnyContract,
  flags: CheckFlags,
): Promise<Runner<object> | undefined> {
  const { module, wgsl, exec, python, cuda, arrays, sanitize: sanitizes } = flags;
  const settings = {
    adapter: flags.device,
    allow: flags.allow,
    subgroupSizes: sanitizes === false ? [] : flags.subgroupSize,
  };
  const launch =
    flags.launch === undefined
      ? undefined
      : ((await importFile(flags.launch)) as unknown as LaunchModule<never>);
  if (module !== undefined) return naming(module, modulePort(module, settings));
  if (wgsl !== undefined)
    return naming(wgsl, isolatedShaderPort(contract, await readText(wgsl), { ...settings, launch }));
  if (cuda !== undefined && launch) return cudaPort(contract, cuda, launch, { sanitizes });
  if (python !== undefined) {
    const [, file = python, name] = /^(.+):([\p{ID_Start}_]\p{ID_Continue}*)$/u.exec(python) ?? [];
    return pythonPort(contract, file, { function: name, arrays });
  }
  return exec === undefined ? undefined : programPort(contract, exec, { options: jobOptionsIn(flags) });
}

const KINDS = { module: /\.[cm]?[jt]s$/, python: /\.py(:\w+)?$/, wgsl: /\.wgsl$/, cuda: /\.cuh?$/ };

/** A file goes by its extension, and anything else is a command. */
export async function referenceOf(
  contract: AnyContract,
  { against = '', againstLaunch: launch, device }: CheckFlags,
): Promise<Runner<object>> {
  const isFile = !/\s/.test(against) || existsSync(against.replace(/:\w+$/, ''));
  const [kind = 'exec'] = Object.entries(KINDS).find(([, pattern]) => isFile && pattern.test(against)) ?? [];
  if (launch === undefined ? kind === 'cuda' : kind !== 'cuda' && kind !== 'wgsl')
    throw refusal('--against-launch is for a reference in .cu, which needs one, or in .wgsl');
  const runner = (await runnerOf(contract, {
    [kind]: against,
    launch,
    device,
    ...(kind === 'cuda' && { sanitize: false }),
  })) as Runner<object>;
  // A program reads the types that the signature declares.
  return kind === 'exec' ? { ...runner, open: async () => ({ isOnDevice: true }) } : runner;
}
