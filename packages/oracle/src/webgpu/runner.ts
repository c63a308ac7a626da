import { invalidArgument } from '@trefoil/core/internal';
import type { AsyncContract } from '../contract.js';
import type { Opened, Outcome, Runner, RunOptions } from '../runner.js';
import { hasFailed } from '../trials.js';
import type { ShaderCall } from './host.js';
import { ShaderProgram } from './program.js';

export type CallShader = (call: ShaderCall, options: RunOptions) => Promise<Outcome & Opened>;

/** A runner over a host, here or in another process. */
export function shaderRunner<Input extends object>(
  contract: AsyncContract<Input, object>,
  source: string,
  call: CallShader,
): Runner<Input> {
  if (typeof source !== 'string') throw invalidArgument('source', source, "a shader's text");
  let program: ShaderProgram<Input> | undefined;
  let compiled: Outcome & Opened = { failures: [] };
  return {
    variants: ['zeroed', 'stalled'],
    // The compiler speaks first: reflection takes the shader to be well formed.
    async open(options) {
      compiled = await call({}, options);
      program = hasFailed(compiled) ? undefined : new ShaderProgram(contract, source);
      return { supports: program?.supports, runsOn: compiled.runsOn };
    },
    async run([input], options) {
      const laidOut = program?.launchOf(input);
      if (!laidOut) return [compiled];
      if ('leftOut' in laidOut) return [{ failures: [], ...laidOut }];
      const { launch, notes } = laidOut;
      const outcome = await call({ launch, variant: options.variant }, options);
      return [{ ...outcome, notes: [...(outcome.notes ?? []), ...notes] }];
    },
  };
}
