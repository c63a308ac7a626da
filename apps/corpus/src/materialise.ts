// From a port's recipe to something that can be called.
import { execFile } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { AsyncContract, Runner } from '@trefoil/oracle';
import {
  cudaPort,
  isolatedShaderPort,
  loadModule,
  modulePort,
  programPort,
  pythonPort,
} from '@trefoil/oracle/node';
import { type CorpusPort, launchOf, sourceOf } from './catalogue/index.js';

/** A port that is ready to run. It is plain data, for a child process. */
export interface ReadyPort {
  port: CorpusPort;
  /** A module, a shader or a program. */
  file: string;
  adapter?: number;
}

const HARNESS = createRequire(import.meta.url).resolve('@trefoil/cli/starters/cuda/harness.cu');

/** Writes the port into the folder, builds it if it is a CUDA program, and gives the file to run. */
export async function materialise(port: CorpusPort, folder: string): Promise<string> {
  // Outside a package, only .mjs is sure to load as an ES module.
  const file = join(folder, port.id.replace('/', '-').replace(/\.js$/, '.mjs'));
  const isProgram = port.form === 'cuda' && !launchOf(port);
  const harness = isProgram ? await readFile(HARNESS, 'utf8') : '';
  await writeFile(file, harness + sourceOf(port));
  if (!isProgram) return file;
  const program = file.replace(/\.cu$/, '');
  await promisify(execFile)('nvcc', ['-O2', '-arch=native', file, '-o', program]);
  return program;
}

export async function runnerOf(
  { port, file, adapter }: ReadyPort,
  contract: AsyncContract<object, object>,
): Promise<Runner<object>> {
  if (port.form === 'js') return modulePort(file);
  if (port.form === 'python') return pythonPort(contract, file);
  const path = launchOf(port);
  const launch = path === undefined ? undefined : ((await loadModule(path)) as never);
  if (port.form === 'cuda')
    return launch ? cudaPort(contract, file, launch) : programPort(contract, `"${file}"`);
  return isolatedShaderPort(contract, await readFile(file, 'utf8'), { adapter, launch });
}
