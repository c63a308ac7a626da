import { TrefoilError } from '@trefoil/core';
import {
  checkChoice,
  checkFlag,
  checkInteger,
  checkOptionNames,
  invalidArgument,
  runLater,
} from '@trefoil/core/internal';
import { limitsWith } from './api/constants.js';
import type { Host } from './api/context.js';
import { Gpu } from './api/gpu.js';
import type { Finding } from './findings.js';
import { checkAllowances, FindingLog } from './log.js';
import { Dispatch } from './run/dispatch.js';
import { snapshotOf, Watch } from './run/trace.js';
import { createValidator } from './validator/index.js';

export const SUBGROUP_SIZES = [4, 8, 16, 32, 64, 128, 'none'] as const;
export type SubgroupSize = (typeof SUBGROUP_SIZES)[number];

export interface SanitizerProgress {
  /** The label of the pipeline that runs, and its entry point. */
  pipeline: string;
  entryPoint: string;
  /** Of this dispatch. */
  workgroupsDone: number;
  workgroupCount: number;
}

export interface SanitizerOptions {
  /** A power of two from 4 to 128, or `none` for an adapter without the feature. The default is 32. */
  subgroupSize?: number | 'none' | undefined;
  /** It fixes the order of workgroups and of invocations. The default is 0. */
  seed?: number | undefined;
  /** Faults that are meant: `race`, or `race:NAME` for one variable or one pipeline's label. */
  allow?: readonly string[] | undefined;
  /** What the adapter reports in place of the default limits. A device may ask for more in any case. */
  limits?: Readonly<Record<string, number>> | undefined;
  /** What a read out of bounds gives. WebGPU allows both. The default is the nearest element. */
  outOfBoundsReads?: 'nearest' | 'zero' | undefined;
  /** A loop is stopped after so many iterations of its workgroup. The default is 2^27, plus 4 for each byte that is bound. */
  maxIterations?: number | undefined;
  /** Gives each race a `trace`. Every dispatch then copies what it can write, and one with a race runs twice. */
  traces?: boolean | undefined;
  /** Told several times a second during a dispatch. */
  onProgress?: ((progress: SanitizerProgress) => void) | undefined;
  /** Told after each dispatch, and of each thing that is unsupported. */
  onChange?: (() => void) | undefined;
}

export interface Sanitizer {
  /** Stands where `navigator.gpu` does. */
  readonly gpu: GPU;
  /** Of the work that has finished. */
  readonly findings: readonly Finding[];
  /** Those that a comment or `allow` set aside. */
  readonly allowed: readonly Finding[];
  readonly dispatches: number;
  /** The errors that it gave for what it cannot do, in case the program caught them. */
  readonly unsupported: readonly string[];
  /** Empties `findings` and `allowed`, as between tests. */
  clearFindings(): void;
}

const OPTION_NAMES = [
  'subgroupSize',
  'seed',
  'allow',
  'limits',
  'outOfBoundsReads',
  'maxIterations',
  'traces',
  'onProgress',
  'onChange',
];
const PROGRESS_MS = 200;

export function createSanitizer(options: SanitizerOptions = {}): Sanitizer {
  checkOptionNames(options, OPTION_NAMES);
  const {
    subgroupSize = 32,
    seed = 0,
    allow = [],
    limits = {},
    outOfBoundsReads = 'nearest',
    maxIterations,
    onProgress,
    onChange,
  } = options;
  const hasSubgroups = subgroupSize !== 'none' && subgroupSize !== 0;
  if (hasSubgroups && !SUBGROUP_SIZES.includes(subgroupSize as SubgroupSize))
    throw invalidArgument('subgroupSize', subgroupSize, `one of ${SUBGROUP_SIZES.join(', ')}`);
  checkInteger('seed', seed, -(2 ** 31), 2 ** 32 - 1);
  if (maxIterations !== undefined) checkInteger('maxIterations', maxIterations, 1, Number.MAX_SAFE_INTEGER);
  const traces = checkFlag('traces', options.traces);
  const settings = {
    subgroupSize: hasSubgroups ? subgroupSize : 32,
    readsZeroOutside: checkChoice('outOfBoundsReads', outOfBoundsReads, ['nearest', 'zero']) === 'zero',
  };
  const [log, unsupported] = [new FindingLog(checkAllowances(allow)), [] as string[]];
  let [dispatches, toldAt] = [0, 0];

  const host: Host = {
    ...settings,
    validate: createValidator(),
    noteUnsupported(message) {
      if (!unsupported.includes(message)) unsupported.push(message);
      onChange?.();
    },
    async run(pipeline, kernel, counts, resources, pool) {
      const [entryPoint, workgroupCount] = [kernel.entry.name, counts[0] * counts[1] * counts[2]];
      const tell = (workgroupsDone: number): void => {
        if (!onProgress || performance.now() - toldAt < PROGRESS_MS) return;
        toldAt = performance.now();
        onProgress({ pipeline, entryPoint, workgroupsDone, workgroupCount });
      };
      const launch = { ...settings, kernel, counts, resources, seed, maxIterations, onProgress: tell };
      const restore = traces ? snapshotOf(resources) : undefined;
      const dispatch = new Dispatch(launch, pool);
      await runLater(dispatch.run());
      const faults = dispatch.faults.all;
      if (restore && dispatch.faults.races.length > 0) {
        // The same seed and memory give the same run.
        restore();
        const watches = dispatch.faults.races.map((race) => new Watch(race));
        await runLater(new Dispatch(launch, pool, watches).run());
        for (const [i, fault] of faults.filter(({ kind }) => kind === 'race').entries())
          fault.trace = watches[i].traceIn(kernel, counts);
      }
      for (const fault of faults) log.add(fault, kernel.source, pipeline, entryPoint);
      dispatches++;
      onChange?.();
    },
  };
  const gpu = new Gpu(
    host,
    limitsWith(limits, (message) => new TrefoilError('invalid-argument', message)),
    hasSubgroups,
  );
  return {
    gpu: gpu as unknown as GPU,
    findings: log.findings,
    allowed: log.allowed,
    unsupported,
    clearFindings: () => log.clear(),
    get dispatches() {
      return dispatches;
    },
  };
}
