import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A program under cuda/, which takes a data file and prints JSON. */
export interface CudaProgram {
  run<Report>(data: NodeJS.ArrayBufferView, args: readonly number[]): Report;
  /** What the last run wrote beside its data file, under that name and this suffix. */
  output(suffix: string): ArrayBuffer;
  remove(): void;
}

function succeeds(program: string, ...args: string[]): boolean {
  return spawnSync(program, args).status === 0;
}

function sourceOf(name: string): string {
  return fileURLToPath(new URL(`../cuda/${name}`, import.meta.url));
}

/** `prepare` gets a scratch folder, and gives the command to run. */
function createProgram(prepare: (folder: string) => string[]): CudaProgram {
  const folder = mkdtempSync(join(tmpdir(), 'trefoil-bench-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  const dataFile = join(folder, 'data');
  try {
    const [program, ...first] = prepare(folder);
    return {
      run(data, args) {
        writeFileSync(dataFile, data);
        return JSON.parse(
          execFileSync(program, [...first, dataFile, ...args.map(String)], { encoding: 'utf8' }),
        );
      },
      output: (suffix) => new Uint8Array(readFileSync(dataFile + suffix)).buffer,
      remove,
    };
  } catch (error) {
    remove();
    throw error;
  }
}

/** Builds the program, or gives undefined on a machine without nvcc or an NVIDIA GPU. */
export function buildCudaProgram(name: string, libraries: readonly string[] = []): CudaProgram | undefined {
  if (!succeeds('nvcc', '--version') || !succeeds('nvidia-smi', '-L')) return undefined;
  return createProgram((folder) => {
    const program = join(folder, name);
    const links = libraries.map((library) => `-l${library}`);
    execFileSync('nvcc', [
      '-O3',
      '-std=c++17',
      '-arch=native',
      sourceOf(`${name}.cu`),
      '-o',
      program,
      ...links,
    ]);
    return [program];
  });
}

/** The script, or undefined on a machine without CuPy or an NVIDIA GPU. */
export function findCupyProgram(name: string): CudaProgram | undefined {
  if (!succeeds('python3', '-c', 'import cupy; cupy.cuda.Device().use()')) return undefined;
  return createProgram(() => ['python3', sourceOf(`${name}.py`)]);
}
