import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A program under cuda/, which takes a data file and prints JSON. */
export interface CudaProgram {
  run<Report>(data: NodeJS.ArrayBufferView, args: readonly number[]): Report;
  remove(): void;
}

/** Builds the program, or gives undefined on a machine without nvcc or an NVIDIA GPU. */
export function buildCudaProgram(name: string): CudaProgram | undefined {
  if (spawnSync('nvcc', ['--version']).status !== 0 || spawnSync('nvidia-smi', ['-L']).status !== 0)
    return undefined;
  const folder = mkdtempSync(join(tmpdir(), 'trefoil-bench-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  const [program, dataFile] = [join(folder, name), join(folder, 'data')];
  try {
    const source = fileURLToPath(new URL(`../cuda/${name}.cu`, import.meta.url));
    execFileSync('nvcc', ['-O3', '-std=c++17', '-arch=native', source, '-o', program]);
  } catch (error) {
    remove();
    throw error;
  }
  return {
    run(data, args) {
      writeFileSync(dataFile, data);
      return JSON.parse(execFileSync(program, [dataFile, ...args.map(String)], { encoding: 'utf8' }));
    },
    remove,
  };
}
