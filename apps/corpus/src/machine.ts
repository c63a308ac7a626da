// Which ports can run here, and on what.
import { spawnSync } from 'node:child_process';
import { messageOf } from '@trefoil/core';
import { type AdapterDescription, describeAdapters } from '@trefoil/runtime-webgpu';
import { type CorpusPort, sourceOf } from './catalogue/index.js';

export type Placement = { skipped: string } | { device: string; adapter?: number };

function placeProgram(): Placement {
  if (spawnSync('nvcc', ['--version']).status !== 0) return { skipped: 'there is no nvcc' };
  const { status, stdout } = spawnSync('nvidia-smi', ['--query-gpu=name', '--format=csv,noheader'], {
    encoding: 'utf8',
  });
  return status === 0 ? { device: stdout.split('\n')[0] } : { skipped: 'nvidia-smi finds no GPU' };
}

function placePython(source: string): Placement {
  const packages = [...new Set([...source.matchAll(/^import (\w+)/gm)].map(([, name]) => name))];
  const script = `import importlib.util as u, sys; sys.exit(not all(map(u.find_spec, ${JSON.stringify(packages)})))`;
  if (spawnSync('python3', ['-c', script]).status !== 0)
    return { skipped: `it needs Python with ${packages.join(', ')}` };
  return packages.some((name) => name === 'torch' || name === 'cupy') ? placeProgram() : { device: 'NumPy' };
}

function placeShader(port: CorpusPort, adapters: AdapterDescription[]): Placement {
  const adapter = port.hangs ? adapters.findIndex(({ software }) => software) : 0;
  if (adapter < 0) return { skipped: 'a shader that hangs is tried only on a software adapter' };
  const { name, features } = adapters[adapter];
  if (sourceOf(port).includes('enable subgroups') && !features.includes('subgroups'))
    return { skipped: 'the adapter has no subgroups' };
  return { device: name, adapter };
}

let program: Placement | undefined;
let adapters: Promise<AdapterDescription[]> | undefined;

export async function place(port: CorpusPort): Promise<Placement> {
  if (port.form === 'js') return { device: `Node.js ${process.version}` };
  if (port.form === 'python') return placePython(sourceOf(port));
  if (port.form === 'cuda') {
    program ??= placeProgram();
    return program;
  }
  adapters ??= describeAdapters();
  return adapters.then(
    (found) => placeShader(port, found),
    (error) => ({ skipped: messageOf(error) }),
  );
}
