import type { SampleFlag, SampleFlags } from '@trefoil/core';
import { checkChoice, checkFlag, checkInteger, invalidArgument } from '@trefoil/core/internal';

export const SAMPLE_TYPES = ['int', 'float', 'double'] as const;
export type SampleType = (typeof SAMPLE_TYPES)[number];

export const KERNEL_COUNT = 10;

/** Twice this still fits the shaders' 32-bit indices. */
const MAX_N = 2 ** 30;
const MAX_THREADS = 1024;

export interface Settings {
  type: SampleType;
  n: number;
  threads: number;
  kernel: number;
  maxBlocks: number;
  cpuFinal: boolean;
  cpuThreshold: number;
  shmoo: boolean;
  /** Whether the shmoo may leave out cells that would be slow: only if no size was asked for. */
  skipsSlowCells: boolean;
}

export const FLAGS: readonly SampleFlag[] = [
  { name: 'type', kind: 'text', description: 'int, float or double (default: int)' },
  {
    name: 'n',
    kind: 'integer',
    description: 'how many elements (default: 16777216; with --shmoo, up to 33554432)',
  },
  { name: 'kernel', kind: 'integer', description: 'which WebGPU kernel, 0 to 9 (default: 7)' },
  {
    name: 'threads',
    kind: 'integer',
    description: 'the largest workgroup, a power of two (default: 256, if it fits)',
  },
  { name: 'maxblocks', kind: 'integer', description: 'the most workgroups for kernels 6 to 9 (default: 64)' },
  { name: 'cpufinal', kind: 'switch', description: "add the first pass's sums on the host" },
  {
    name: 'cputhresh',
    kind: 'integer',
    description: 'finish on the host once this many sums remain (default: 1)',
  },
  { name: 'shmoo', kind: 'switch', description: 'time and check every kernel at every power of two up to n' },
];

export function readSettings(flags: SampleFlags): Settings {
  for (const name of Object.keys(flags))
    checkChoice(
      'a flag',
      name,
      FLAGS.map((flag) => flag.name),
    );
  const shmoo = checkFlag('--shmoo', flags.shmoo);
  const type = typeof flags.type === 'string' ? flags.type.toLowerCase() : (flags.type ?? 'int');
  const settings = {
    type: checkChoice('--type', type, SAMPLE_TYPES),
    n: checkInteger('--n', flags.n ?? 2 ** (shmoo ? 25 : 24), shmoo ? 1 : 0, MAX_N),
    threads: checkInteger('--threads', flags.threads ?? 256, 1, MAX_THREADS),
    kernel: checkInteger('--kernel', flags.kernel ?? 7, 0, KERNEL_COUNT - 1),
    maxBlocks: checkInteger('--maxblocks', flags.maxblocks ?? 64, 1, 2 ** 31 - 1),
    cpuFinal: checkFlag('--cpufinal', flags.cpufinal),
    cpuThreshold: checkInteger('--cputhresh', flags.cputhresh ?? 1, 1, 2 ** 31 - 1),
    shmoo,
    skipsSlowCells: flags.n === undefined,
  };
  const { threads, kernel, cpuFinal } = settings;
  if ((threads & (threads - 1)) !== 0) throw invalidArgument('--threads', threads, 'a power of two');
  if (threads === 1 && (shmoo || (kernel < 3 && !cpuFinal))) {
    throw invalidArgument(
      '--threads',
      threads,
      'at least 2 for kernels 0 to 2, or a pass leaves as many sums as it was given',
    );
  }
  return settings;
}
