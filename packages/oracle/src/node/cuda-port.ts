// A bare `__global__` function as a port. harness/host.cu is the other end.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { show } from '@trefoil/core';
import { checkFlag, checkOptionNames, encodingOf } from '@trefoil/core/internal';
import { arrayOf } from '../arithmetic/float-formats.js';
import type { Outcome, Runner, RunOptions } from '../check/runner.js';
import type { Failure } from '../contract/failure.js';
import { isTypedArray, product } from '../contract/signature.js';
import type { AsyncContract } from '../contract/types.js';
import {
  checkLaunchModule,
  editedSource,
  extentOf,
  GUARD_BYTES,
  LaunchCall,
  launchError,
} from '../launch/call.js';
import { Region } from '../launch/memory.js';
import type { CudaLaunch, CudaPass, Launcher, LaunchModule } from '../launch/types.js';
import { bytesOf } from '../launch/uniforms.js';
import { buildHarness } from './cuda-build.js';
import { FramedProcess } from './frames.js';
import { requireFile } from './load-module.js';
import { watchForMissingCuda } from './missing-cuda.js';

const KEYS = ['kernel', 'grid', 'block', 'sharedBytes', 'args', 'symbols', 'source', 'replace'];
const TOOLS = ['memcheck', 'racecheck'];
/** compute-sanitizer prints from a process of its own. */
const SETTLE_MS = 10;

/** A pass as steps: each a C++ statement, and the numbers that it reads. */
function stepsOf(
  call: LaunchCall<CudaPass, object>,
  pass: CudaPass,
  lead: number,
): [statement: string, numbers: number[]][] {
  const { kernel, args, symbols = {}, sharedBytes = 0 } = pass;
  if (typeof kernel !== 'string' || !Array.isArray(args))
    throw launchError('a pass needs kernel, which is its name, and args, which is a list');
  const numbersOf = (value: unknown, isWritten: boolean): number[] => {
    if (value instanceof Region) return [call.use(value, isWritten), lead];
    if (isTypedArray(value)) return [call.use(bytesOf(value), false), 0];
    if (value === null || ['number', 'boolean'].includes(typeof value)) return [-1, Number(value)];
    throw launchError(
      `${kernel} is given ${show(value)}. The job's arrays are ${Object.keys(call.arrays).join(', ')}`,
    );
  };
  const copies = Object.entries(symbols).map(([name, value]): [string, number[]] => {
    const bytes =
      value instanceof Region
        ? value.length * arrayOf(value.type).BYTES_PER_ELEMENT
        : (value as Uint8Array)?.byteLength;
    return [`request.copyTo(${name})`, [...numbersOf(value, false), bytes]];
  });
  const [grid, block] = [extentOf('grid', pass.grid), extentOf('block', pass.block)];
  const numbers = [
    ...grid,
    ...block,
    sharedBytes,
    args.length,
    ...args.flatMap((own) => numbersOf(own, true)),
  ];
  return product(grid) === 0 ? [] : [...copies, [`request.run(${kernel})`, numbers]];
}

function toolFailure(tool: string, printed: string | undefined): Failure[] {
  const lines = printed?.split('\n').flatMap((line) => /^=========\s+(\S.*)/.exec(line)?.[1] ?? []) ?? [];
  const first = lines.findIndex((line) => /^(Invalid |(Error: )?Race reported)/.test(line));
  const message = `compute-sanitizer: ${lines.slice(first, first + 3).join(' ')}`;
  return first < 0 ? [] : [{ message, kind: tool === 'racecheck' ? 'race' : 'out-of-bounds' }];
}

/** With `sanitizes`, which is the default, small cases also run under compute-sanitizer if that is installed. */
export function cudaPort<Input extends object>(
  contract: AsyncContract<Input, object>,
  file: string,
  launch: LaunchModule<CudaLaunch> | Launcher<CudaLaunch>,
  options: { sanitizes?: boolean | undefined } = {},
): Runner<Input> {
  checkOptionNames(options, ['sanitizes'], { sanitize: 'sanitizes' });
  const [module, path, requireCuda] = [checkLaunchModule(launch), requireFile(file), watchForMissingCuda()];
  const text = ((bytes) => new TextDecoder(encodingOf(bytes)).decode(bytes))(readFileSync(path));
  const hasTool =
    checkFlag('sanitizes', options.sanitizes ?? true) &&
    spawnSync('compute-sanitizer', ['--version']).status === 0;
  /** By source. A kernel that a later input names is added to its program. */
  const builds = new Map<string, { statements: string[]; program: string | Failure[] }>();
  let running: { key: string; host: FramedProcess } | undefined;

  async function buildOf(
    source: string,
    needed: string[],
    signal?: AbortSignal,
  ): Promise<{ statements: string[]; program: string | Failure[] }> {
    const known = builds.get(source);
    const statements = [...new Set([...(known?.statements ?? []), ...needed])];
    if (known?.statements.length === statements.length) return known;
    const build = {
      statements,
      program: await buildHarness(path, source, statements, module.nvcc ?? [], signal),
    };
    builds.set(source, build);
    return build;
  }

  async function hostOf(program: string, tool: string | undefined): Promise<FramedProcess> {
    const key = `${tool} ${program}`;
    if (running?.key === key && !running.host.hasEnded) return running.host;
    await running?.host.close();
    const flags = [
      '--tool',
      String(tool),
      '--print-limit',
      '1',
      '--show-backtrace',
      'no',
      '--print-level',
      'error',
    ];
    running = {
      key,
      host: tool
        ? new FramedProcess('compute-sanitizer', [...flags, program])
        : new FramedProcess(program, []),
    };
    return running.host;
  }

  async function run(input: Input, limits: RunOptions, tool?: string): Promise<Outcome> {
    const call = new LaunchCall<CudaPass, object>(
      contract as AsyncContract<object, object>,
      module,
      input,
      KEYS,
    );
    const margin = tool ? 0 : GUARD_BYTES;
    const steps = call.passes.flatMap((pass) => stepsOf(call, pass, margin));
    const { blocks, finish } = call.pack(() => ({
      lead: margin,
      guard: margin,
      isZeroed: limits.variant === 'zeroed',
    }));
    if (steps.length === 0) return finish(blocks.map(({ bytes }) => bytes));
    const { statements, program } = await buildOf(
      editedSource(text, call.launch as CudaLaunch),
      steps.map(([statement]) => statement),
      limits.signal,
    );
    if (Array.isArray(program)) return { failures: program };

    const numbers = [
      ...blocks.map(({ isWritten }) => Number(isWritten)),
      steps.length,
      ...steps.flatMap(([statement, own]) => [statements.indexOf(statement), ...own]),
    ];
    const host = await hostOf(program, tool);
    const reply = await host.call(
      [Buffer.from(numbers.join(' ')), ...blocks.map(({ bytes }) => bytes)],
      limits,
      tool ? SETTLE_MS : 0,
    );
    const [, kind, fault] = /^(\w+) (.*)/s.exec('frames' in reply ? String(reply.frames[0]) : '') ?? [];
    const [{ printed }, found] = [reply, tool ? toolFailure(tool, reply.printed) : []];
    if (kind === 'usage') throw launchError(fault);
    if ('frames' in reply && !fault && found.length === 0)
      return { ...finish(reply.frames.slice(1)), printed };
    // After an error CUDA can do no more, and the tool has said all that it will.
    await host.close();
    if (found.length > 0) return { failures: found };
    requireCuda(fault, false);
    // The same case runs without the tool too, and so a fault of the kernel's is still seen.
    if (tool)
      return { failures: [], leftOut: `it did not run there: ${fault ?? printed ?? 'it gave no result'}` };
    if (fault?.startsWith('cudaErrorMemoryAllocation'))
      return { failures: [], leftOut: 'this device has too little memory' };
    return {
      failures: [
        'failure' in reply ? reply.failure : { message: `the port crashed: ${fault}`, kind: 'crashed' },
      ],
      printed,
    };
  }

  return {
    variants: ['zeroed'],
    sanitized: (hasTool ? TOOLS : []).map((tool) => ({
      subgroupSize: 32,
      tool: `compute-sanitizer's ${tool}`,
      run: async ([input], limits) => [await run(input, limits, tool)],
    })),
    open: async () => ({
      supports: module.supports,
      isOnDevice: true,
      runsOn: `CUDA${hasTool ? '' : ', without compute-sanitizer'}`,
    }),
    run: async ([input], limits) => [await run(input, limits)],
    close: async () => running?.host.close(),
  };
}
