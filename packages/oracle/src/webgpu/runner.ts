import { isUnavailable, messageOf } from '@trefoil/core';
import { invalidArgument } from '@trefoil/core/internal';
import { createSanitizer, type SanitizerOptions } from '@trefoil/sanitizer';
import type { AsyncContract } from '../contract.js';
import type { Opened, Outcome, Runner, RunOptions } from '../runner.js';
import { hasFailed } from '../trials.js';
import type { ShaderCall } from './host.js';
import { ShaderProgram } from './program.js';

export type CallShader = (call: ShaderCall, options: RunOptions) => Promise<Outcome & Opened>;

export interface SanitizerSettings {
  /** Small cases run on the sanitizer at each. The default is 32, 4 and 128, and an empty list leaves the sanitizer out. */
  subgroupSizes?: readonly (number | 'none')[] | undefined;
  /** Faults that are meant, as for `createSanitizer`. */
  allow?: readonly string[] | undefined;
}

export const SANITIZER_SETTINGS: readonly string[] = ['subgroupSizes', 'allow'];

/** They differ in all that WebGPU leaves open. No seed is the check's, so that a saved case fails again. */
function sanitizersOf({ subgroupSizes = [32, 4, 128], allow }: SanitizerSettings): SanitizerOptions[] {
  if (!Array.isArray(subgroupSizes)) throw invalidArgument('subgroupSizes', subgroupSizes, 'an array');
  return subgroupSizes.map((subgroupSize, seed) => {
    const options = {
      subgroupSize,
      seed,
      allow,
      outOfBoundsReads: seed % 2 === 0 ? 'nearest' : 'zero',
    } as const;
    // It refuses bad settings.
    createSanitizer(options);
    return options;
  });
}

/** A runner over a host, here or in another process. An adapter that the caller named must be there. */
export function shaderRunner<Input extends object>(
  contract: AsyncContract<Input, object>,
  source: string,
  call: CallShader,
  settings: SanitizerSettings & { isAdapterNamed: boolean },
): Runner<Input> {
  if (typeof source !== 'string') throw invalidArgument('source', source, "a shader's text");
  const sanitizers = sanitizersOf(settings);
  let program: ShaderProgram<Input> | undefined;
  let compiled: Outcome & Opened = { failures: [] };

  const runOn =
    (sanitizer?: SanitizerOptions): Runner<Input>['run'] =>
    async ([input], options) => {
      const laidOut = program?.launchOf(input, sanitizer !== undefined);
      if (!laidOut) return [compiled];
      if ('leftOut' in laidOut) return [{ failures: [], ...laidOut }];
      const { launch, notes } = laidOut;
      const outcome = await call({ launch, variant: options.variant, sanitizer }, options);
      return [{ ...outcome, notes: [...(outcome.notes ?? []), ...notes] }];
    };

  return {
    variants: ['zeroed', 'stalled'],
    sanitized: sanitizers.map((own) => ({ subgroupSize: own.subgroupSize ?? 32, run: runOn(own) })),
    // The compiler speaks first: reflection takes the shader to be well formed.
    async open(options) {
      let noAdapter: string | undefined;
      compiled = await call({}, options).catch((error: unknown) => {
        if (!isUnavailable(error) || settings.isAdapterNamed || sanitizers.length === 0) throw error;
        noAdapter = messageOf(error);
        return call({ sanitizer: sanitizers[0] }, options);
      });
      program = hasFailed(compiled) ? undefined : new ShaderProgram(contract, source);
      return { supports: program?.supports, runsOn: compiled.runsOn, noAdapter };
    },
    run: runOn(),
  };
}
