import { isUnavailable, messageOf } from '@trefoil/core';
import { invalidArgument } from '@trefoil/core/internal';
import { createSanitizer, type SanitizerOptions } from '@trefoil/sanitizer';
import type { Opened, Outcome, Runner, RunOptions } from '../check/runner.js';
import { hasFailed } from '../check/trials.js';
import type { AsyncContract } from '../contract/types.js';
import { checkLaunchModule } from '../launch/call.js';
import { LaunchedShader } from '../launch/shader.js';
import type { LaunchModule } from '../launch/types.js';
import type { ShaderCall } from './host.js';
import { ShaderProgram } from './program.js';
import type { SanitizerSettings, ShaderSettings } from './settings.js';

export type CallShader = (call: ShaderCall, options: RunOptions) => Promise<Outcome & Opened>;

/** They differ in all that WebGPU leaves open. No seed is the check's, so that a saved case fails again. */
export function sanitizersOf({
  subgroupSizes = [32, 4, 128],
  allow,
  traces,
}: SanitizerSettings): SanitizerOptions[] {
  if (!Array.isArray(subgroupSizes)) throw invalidArgument('subgroupSizes', subgroupSizes, 'an array');
  return subgroupSizes.map((subgroupSize, seed) => {
    const options = {
      subgroupSize,
      seed,
      allow,
      traces,
      outOfBoundsReads: seed % 2 === 0 ? 'nearest' : 'zero',
    } as const;
    // It refuses bad settings.
    createSanitizer(options);
    return options;
  });
}

/** An adapter that the caller named must be there. */
export type DeviceSettings = SanitizerSettings & { isAdapterNamed: boolean };

/** What a kind of port does with its host. `call` goes to the adapter or to one of the sanitizers. */
interface DevicePortSteps<Input> {
  /** What the host is first asked. The default is to load the port. */
  loading?(): ShaderCall;
  /** After the host has loaded it. Gives its rules on sizes. */
  opened?(outcome: Outcome): string | undefined;
  run(
    input: Input,
    call: (call: ShaderCall) => Promise<Outcome>,
    where: { isSanitized: boolean } & RunOptions,
  ): Promise<Outcome>;
}

/** A runner over a host, here or in another process. */
export function deviceRunner<Input extends object>(
  call: CallShader,
  settings: DeviceSettings,
  steps: DevicePortSteps<Input>,
): Runner<Input> {
  const sanitizers = sanitizersOf(settings);
  const runOn =
    (sanitizer?: SanitizerOptions): Runner<Input>['run'] =>
    async ([input], options) => [
      await steps.run(input, (own) => call({ ...own, variant: options.variant, sanitizer }, options), {
        ...options,
        isSanitized: sanitizer !== undefined,
      }),
    ];
  let unsanitized = runOn();
  return {
    sanitized: sanitizers.map((own) => ({ subgroupSize: own.subgroupSize ?? 32, run: runOn(own) })),
    async open(options) {
      let noAdapter: string | undefined;
      const first = steps.loading?.() ?? {};
      const loaded = await call(first, options).catch((error: unknown) => {
        if (!isUnavailable(error) || settings.isAdapterNamed || sanitizers.length === 0) throw error;
        noAdapter = messageOf(error);
        unsanitized = runOn(sanitizers[0]);
        return call({ ...first, sanitizer: sanitizers[0] }, options);
      });
      return {
        supports: steps.opened?.(loaded) ?? loaded.supports,
        runsOn: loaded.runsOn,
        noAdapter,
        isOnDevice: true,
      };
    },
    run: (inputs, options) => unsanitized(inputs, options),
  };
}

function withNotes(outcome: Outcome, notes: readonly string[] = []): Outcome {
  return { ...outcome, notes: [...(outcome.notes ?? []), ...notes] };
}

/** The compiler speaks first: reflection takes the shader to be well formed. */
function byDirectives<Input extends object>(
  contract: AsyncContract<Input, object>,
  source: string,
): DevicePortSteps<Input> {
  let program: ShaderProgram<Input> | undefined;
  let compiled: Outcome = { failures: [] };
  return {
    opened(outcome) {
      compiled = outcome;
      program = hasFailed(compiled) ? undefined : new ShaderProgram(contract, source);
      return program?.supports;
    },
    async run(input, call, { isSanitized }) {
      if (!program) return compiled;
      const laidOut = program.launchOf(input, isSanitized);
      if ('leftOut' in laidOut) return { failures: [], ...laidOut };
      const outcome = await call({ launch: laidOut.launch });
      return withNotes(
        { ...outcome, output: outcome.output && program.unpacked(input, outcome.output) },
        laidOut.notes,
      );
    },
  };
}

function byLaunch(
  contract: AsyncContract<object, object>,
  source: string,
  module: LaunchModule,
): DevicePortSteps<object> {
  const shader = new LaunchedShader(contract, source, module);
  return {
    loading: () => ({ source: shader.typicalSource() }),
    opened: () => module.supports,
    async run(input, call, { isSanitized, variant }) {
      const prepared = shader.prepare(input, isSanitized, variant === 'zeroed');
      if ('error' in prepared) {
        const compiled = await call({ source: prepared.source });
        if (hasFailed(compiled)) return compiled;
        throw prepared.error;
      }
      const outcome = await call({ plan: prepared.plan });
      if (!outcome.output) return outcome;
      const { output, failures, notes } = prepared.finish(outcome.output);
      return { ...outcome, output, notes, failures: [...outcome.failures, ...failures] };
    },
  };
}

export function shaderRunner<Input extends object>(
  contract: AsyncContract<Input, object>,
  source: string,
  call: CallShader,
  settings: DeviceSettings & ShaderSettings,
): Runner<Input> {
  if (typeof source !== 'string') throw invalidArgument('source', source, "a shader's text");
  const { launch } = settings;
  if (!launch)
    return {
      ...deviceRunner(call, settings, byDirectives(contract, source)),
      variants: ['zeroed', 'stalled'],
    };
  const steps = byLaunch(contract as AsyncContract<object, object>, source, checkLaunchModule(launch));
  return { ...deviceRunner(call, settings, steps), variants: ['zeroed'] };
}
