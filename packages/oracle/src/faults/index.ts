// A shader with no contract: each entry point runs on the sanitizer, on inputs that are made up.
import { show, TrefoilError } from '@trefoil/core';
import { checkOptionNames, invalidArgument } from '@trefoil/core/internal';
import { createSanitizer, type Finding, mergeFindings, type SanitizerOptions } from '@trefoil/sanitizer';
import { type EntryPoint, neededOverrides, runtimeArrayOf, Shader } from '@trefoil/wgsl';
import { shaderError } from '../arithmetic/expression.js';
import type { Outcome } from '../check/runner.js';
import type { Failure } from '../contract/failure.js';
import type { ShaderCall } from '../webgpu/host.js';
import { PlanHost } from '../webgpu/plan-host.js';
import { reading } from '../webgpu/reflect.js';
import { sanitizersOf } from '../webgpu/runner.js';
import { openSanitizer } from '../webgpu/sanitizer-host.js';
import type { SanitizerSettings } from '../webgpu/settings.js';
import { type Assumption, assumptionsIn } from './assumptions.js';
import { Doubts } from './doubts.js';
import { Influences } from './influences.js';
import { type Given, type Guesses, MadeUpCall } from './made-up.js';

export interface FaultOptions extends Omit<SanitizerSettings, 'traces'> {
  onProgress?: ((progress: { entryPoint: string; subgroupSize: number | 'none' }) => void) | undefined;
}

export interface MadeUpFinding extends Finding {
  /** The first at which it was seen. */
  subgroupSize: number | 'none';
  /** The made-up inputs that bear on it. With real ones in their place, it may not happen. */
  doubts: Given[];
}

export interface FaultReport {
  /** `doubtful`: every finding has doubts. */
  verdict: 'pass' | 'fail' | 'doubtful';
  /** Why the shader does not compile. */
  failures: Failure[];
  findings: MadeUpFinding[];
  /** What each was given, or why it could not run. */
  entryPoints: { name: string; given: Given[]; leftOut?: string }[];
}

/** Small enough for a workgroup's size on two axes. */
const GUESSED_OVERRIDE = 8;
/** A loop that takes more is tried with each of these integers in turn, and only then given the sanitizer's own limit. */
const FIRST_ITERATIONS = { alone: 2 ** 14, together: 2 ** 20 };
const SMALLER_INTEGERS = [32, 4];
const GROWTH = 4;
/** Of an array that is made longer. */
const MAX_GROWN_BYTES = 2 ** 23;

type Attempt = Guesses & Pick<SanitizerOptions, 'maxIterations'>;

async function runOn(options: SanitizerOptions, call: ShaderCall): Promise<Outcome> {
  const sanitizer = createSanitizer({ ...options, traces: true });
  const device = await openSanitizer(sanitizer, 'all');
  try {
    const outcome = await new PlanHost(device).call(call);
    await device.queue.onSubmittedWorkDone();
    const [leftOut = outcome.leftOut] = sanitizer.unsupported;
    return { ...outcome, leftOut, findings: [...sanitizer.findings] };
  } finally {
    device.destroy();
  }
}

/** Mends the guesses that findings show to be unfair, and tells whether there were any. */
function improve(guesses: Attempt, findings: readonly MadeUpFinding[], entry: EntryPoint): boolean {
  const long = guesses.maxIterations && findings.find(({ iterations }) => iterations);
  if (long) {
    const smaller = SMALLER_INTEGERS.find((own) => own < guesses.mostInteger);
    if (smaller && long.doubts.some(({ kind }) => kind === 'number'))
      Object.assign(guesses, { mostInteger: smaller, lengths: new Map() });
    else guesses.maxIterations = undefined;
    return true;
  }
  let isImproved = false;
  for (const { variable = '', index = 0, length = 0, doubts, sites } of findings) {
    const array = [...entry.variables].find(({ name }) => name === variable);
    if (!array || length === 0 || !doubts.some(({ name }) => name === `length(${variable})`)) continue;
    const wanted = 2 ** Math.ceil(Math.log2(index + 1));
    const longer = guesses.lengths.has(variable) ? Math.max(wanted, GROWTH * length) : wanted;
    if (longer * (runtimeArrayOf(array.type)?.stride ?? 0) > MAX_GROWN_BYTES) continue;
    const { note = `made longer, since line ${sites[0].line} went past ${length} elements` } =
      guesses.lengths.get(variable) ?? {};
    guesses.lengths.set(variable, { length: longer, note });
    isImproved = true;
  }
  return isImproved;
}

interface Subject {
  source: string;
  assumptions: ReadonlyMap<string, Assumption>;
  constants: Record<string, number>;
  overrides: Given[];
}

async function tryEntry(
  { source, assumptions, constants, overrides }: Subject,
  entry: EntryPoint,
  sanitizers: readonly SanitizerOptions[],
  onProgress: FaultOptions['onProgress'],
): Promise<{ given: Given[]; findings: MadeUpFinding[] }> {
  const influences = new Influences(entry);
  // A loop with a barrier in it counts the iterations of its whole workgroup.
  const hasBarrier = [...entry.builtins].some((name) => name.endsWith('Barrier'));
  const maxIterations = FIRST_ITERATIONS[hasBarrier ? 'together' : 'alone'];
  const guesses: Attempt = { lengths: new Map(), mostInteger: Infinity, maxIterations };
  // All that is reported comes from one set of inputs, so a better guess starts the sizes anew.
  attempts: for (;;) {
    const call = new MadeUpCall(entry, assumptions, guesses, influences.measured);
    call.given.unshift(...overrides);
    const [{ blocks, bindings, workgroups }, doubts] = [call, new Doubts(source, influences, call)];
    const plan = { blocks, passes: [{ source, entry: entry.name, constants, workgroups, bindings }] };
    const findings: MadeUpFinding[] = [];
    for (const options of sanitizers) {
      const { subgroupSize = 32 } = options;
      onProgress?.({ entryPoint: entry.name, subgroupSize });
      const outcome = await runOn({ ...options, maxIterations: guesses.maxIterations }, { plan });
      const problem = outcome.leftOut ?? outcome.failures[0]?.message;
      if (problem) throw shaderError(problem);
      const seen = (outcome.findings ?? []).map((own) => ({ ...own, subgroupSize, doubts: doubts.of(own) }));
      if (improve(guesses, seen, entry)) continue attempts;
      findings.push(...seen);
      if (seen.some(({ isStopped }) => isStopped)) break;
    }
    return { given: call.given, findings };
  }
}

function subjectOf(shader: Shader): Subject {
  const { source, overrideKeys } = shader;
  const [assumptions, needed] = [assumptionsIn(source), neededOverrides(shader, GUESSED_OVERRIDE)];
  const values = overrideKeys.flatMap((name): [string, number][] => {
    const value = assumptions.get(name)?.at(0) ?? (Object.hasOwn(needed, name) ? needed[name] : undefined);
    return value === undefined ? [] : [[name, value]];
  });
  const overrides = values.map(
    ([name, value]): Given => ({
      name,
      value: String(value),
      kind: 'override',
      isAssumed: assumptions.has(name),
    }),
  );
  return { source, assumptions, constants: Object.fromEntries(values), overrides };
}

/** A name with a slip in it would leave a guess standing unseen. */
function refuseStrays({ assumptions }: Subject, entryPoints: FaultReport['entryPoints']): void {
  const names = new Set(entryPoints.flatMap(({ given }) => given.map(({ name }) => name)));
  if (entryPoints.some(({ leftOut }) => leftOut)) return;
  for (const [name, { line }] of assumptions)
    if (!names.has(name))
      throw shaderError(`line ${line}: ${show(name)} is not one of: ${[...names].join(', ')}`);
}

/** Runs each compute entry point by itself. No result is judged. */
export async function findFaults(source: string, options: FaultOptions = {}): Promise<FaultReport> {
  checkOptionNames(options, ['subgroupSizes', 'allow', 'onProgress']);
  if (typeof source !== 'string') throw invalidArgument('source', source, "a shader's text");
  const sanitizers = sanitizersOf(options);
  if (sanitizers.length === 0) throw invalidArgument('subgroupSizes', [], 'at least one size');
  const { failures } = await runOn(sanitizers[0], { source });
  if (failures.length > 0) return { verdict: 'fail', failures, findings: [], entryPoints: [] };

  const parsed = reading(source, () => new Shader(source));
  if (parsed.entryPointNames.length === 0) throw shaderError('the shader has no @compute entry point');
  const subject = subjectOf(parsed);
  const [entryPoints, all]: [FaultReport['entryPoints'], MadeUpFinding[]] = [[], []];
  for (const name of parsed.entryPointNames) {
    try {
      const entry = reading(source, () => new Shader(parsed, subject.constants).entryPoint(name));
      const { given, findings } = await tryEntry(subject, entry, sanitizers, options.onProgress);
      entryPoints.push({ name, given });
      all.push(...findings);
    } catch (error) {
      if (!(error instanceof TrefoilError)) throw error;
      entryPoints.push({ name, given: [], leftOut: error.message });
    }
  }
  if (entryPoints.every(({ leftOut }) => leftOut))
    throw shaderError(entryPoints.map(({ name, leftOut }) => `${name} cannot run: ${leftOut}`).join('; '));
  refuseStrays(subject, entryPoints);
  // Of two findings at one place, the surer one is kept.
  const findings = mergeFindings(all.sort((a, b) => a.doubts.length - b.doubts.length)) as MadeUpFinding[];
  const verdict = findings.length === 0 ? 'pass' : findings[0].doubts.length > 0 ? 'doubtful' : 'fail';
  return { verdict, failures, findings, entryPoints };
}
