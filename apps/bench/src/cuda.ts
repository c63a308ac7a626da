import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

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

function scratchFolder(): string {
  return mkdtempSync(join(tmpdir(), 'trefoil-bench-'));
}

function createProgram(folder: string, [program, ...first]: string[]): CudaProgram {
  const dataFile = join(folder, 'data');
  return {
    run(data, args) {
      writeFileSync(dataFile, data);
      return JSON.parse(
        execFileSync(program, [...first, dataFile, ...args.map(String)], { encoding: 'utf8' }),
      );
    },
    output: (suffix) => new Uint8Array(readFileSync(dataFile + suffix)).buffer,
    remove: () => rmSync(folder, { recursive: true, force: true }),
  };
}

/** Builds the program in the background, or gives undefined on a machine without nvcc or an NVIDIA GPU. */
export async function buildCudaProgram(
  name: string,
  libraries: readonly string[] = [],
): Promise<CudaProgram | undefined> {
  if (!succeeds('nvcc', '--version') || !succeeds('nvidia-smi', '-L')) return undefined;
  const folder = scratchFolder();
  const binary = join(folder, name);
  const program = createProgram(folder, [binary]);
  const flags = ['-O3', '-std=c++17', '-arch=native'];
  const links = libraries.map((library) => `-l${library}`);
  try {
    await promisify(execFile)('nvcc', [...flags, sourceOf(`${name}.cu`), '-o', binary, ...links]);
    return program;
  } catch (error) {
    program.remove();
    throw error;
  }
}

const probes = new Map<string, boolean>();

/** The script, or undefined where Python cannot run `probe`. */
export function findPythonProgram(name: string, probe: string): CudaProgram | undefined {
  if (!probes.has(probe)) probes.set(probe, succeeds('python3', '-c', probe));
  return probes.get(probe) ? createProgram(scratchFolder(), ['python3', sourceOf(`${name}.py`)]) : undefined;
}

/** The script, or undefined on a machine without CuPy or an NVIDIA GPU. */
export function findCupyProgram(name: string): CudaProgram | undefined {
  return findPythonProgram(name, 'import cupy; cupy.cuda.Device().use()');
}
