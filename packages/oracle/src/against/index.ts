// A check with no contract: the job is whatever a reference computes.
import { invalidArgument } from '@trefoil/core/internal';
import { isFloat } from '../arithmetic/float-formats.js';
import { type CheckOptions, check, DEFAULT_RUNS } from '../check/check.js';
import type { Report } from '../check/report.js';
import type { Runner } from '../check/runner.js';
import { runnerFor } from '../check/runner-for.js';
import { defineContract } from '../contract/define.js';
import { rulesFrom } from '../contract/expected.js';
import type { Failure } from '../contract/failure.js';
import type { AsyncContract, DevicePort, Expected } from '../contract/types.js';
import { Supports } from '../inputs/supports.js';
import { MAX_TENSOR_WORK, Tensors } from '../tensors/tensors.js';
import { calibrate } from './calibrate.js';
import { Estimate } from './estimate.js';
import { Reference } from './reference.js';
import type { Tolerance } from './tolerance.js';

export type AnyContract = AsyncContract<object, object>;

/** Inputs and outputs are known only from the signature's text. */
// biome-ignore lint/suspicious/noExplicitAny: so that a function may declare its own input
export type Implementation = DevicePort<any, object> | Runner<object>;

export interface ReferenceOptions extends Tolerance {
  /** Rules on the sizes that the reference is meant for. */
  supports?: string | undefined;
  signal?: AbortSignal | undefined;
}

/** Has a signature's inputs and outputs, and judges nothing. It is what a program's or a shader's runner needs. */
export function signatureContract(signature: string): AnyContract {
  const judge = (): never => {
    throw invalidArgument('contract', signature, 'one that has a reference; see referenceContract');
  };
  return defineContract({ ...new Tensors(signature).inputs, name: 'against', judge }) as AnyContract;
}

const NEARLY_RIGHT =
  'That is only a little beyond the estimate, which cannot see a fast sin or cos, nor rounding in what is computed from indices; if that is the cause, set atol and rtol';

/** WGSL's sin and cos may be off by 2^−11, which is some 64 times the least estimate. */
function isNear({ got, expected, allowed = 0 }: Failure): boolean {
  return Math.abs(Number(got) - Number(expected)) < 64 * allowed;
}

function notesOf(
  tensors: Tensors,
  reference: Reference,
  tolerance: Tolerance | undefined,
  maxWork: number,
  density: number,
): string[] {
  const hasFloats = tensors.declaration.outputs.some(({ type }) => isFloat(type));
  const estimate = `the bound is estimated from the reference's sensitivity to its inputs, and not derived${reference.isPort ? '. It is doubled, since the reference rounds too' : ''}; atol and rtol set another`;
  return [
    tolerance
      ? `the bound was given: ${tolerance.atol ?? 0} plus ${tolerance.rtol ?? 0} times the truth`
      : hasFloats && estimate,
    maxWork < MAX_TENSOR_WORK &&
      `the reference is too slow for the largest cases, so they are smaller: the sizes multiply to at most ${maxWork}`,
    density < 1 &&
      `each call of the reference is slow, so ${Math.ceil(100 * density)}% of the usual cases were made`,
  ].filter((own) => typeof own === 'string');
}

/** It calls the reference a few times, and the contract goes on calling it. Close a runner when the checks are done. */
export async function referenceContract(
  given: Implementation,
  signature: string,
  options: ReferenceOptions = {},
): Promise<AnyContract> {
  const { atol, rtol, signal } = options;
  for (const [name, value] of Object.entries({ atol, rtol }))
    if (value !== undefined && !(value >= 0 && value < Number.POSITIVE_INFINITY))
      throw invalidArgument(name, value, 'a finite number from 0');
  const runner = await runnerFor<object>(given);
  if (typeof runner?.run !== 'function') throw invalidArgument('reference', given, 'a function or a runner');
  const tensors = new Tensors(signature);
  const reference = new Reference(runner, tensors, signal);
  const own = await reference.open();
  const calibration = await calibrate(
    reference,
    tensors,
    new Supports((tensors.inputs as AnyContract).dimensions, own, options.supports),
  );
  const { maxWork, density } = calibration;
  const tolerance = (atol ?? rtol) === undefined ? undefined : { atol, rtol };
  // Inputs are tried again, and each costs several calls.
  const estimates = new WeakMap<object, Promise<Estimate>>();
  const estimateOf = (input: object): Promise<Estimate> => {
    if (!estimates.has(input))
      estimates.set(input, Estimate.of({ reference, tensors, calibration, tolerance }, input));
    return estimates.get(input) as Promise<Estimate>;
  };

  const expect = async (input: object): Promise<Expected> => (await estimateOf(input)).expected;
  // Anew each time, since they remember a bound that may have been refined.
  const rules = (): ReturnType<typeof rulesFrom<object>> =>
    rulesFrom(expect, tensors.signature as AnyContract['signature']);
  return defineContract({
    ...(new Tensors(signature, { maxWork, density }).inputs as AnyContract),
    name: 'against',
    supports: own || undefined,
    runs: Math.ceil(DEFAULT_RUNS * Math.max(density, 0.1)),
    notes: notesOf(tensors, reference, tolerance, maxWork, density),
    expect,

    compare: (input, output) => rules().compare?.(input, output),
    async judge(input, output) {
      for (;;) {
        const failures = await rules().judge(input, output);
        const mayBeRounding =
          failures.length > 0 && failures.every(({ allowed, got }) => allowed && Number.isFinite(got));
        if (mayBeRounding && (await (await estimateOf(input)).refine())) continue;
        if (!mayBeRounding || tolerance || !failures.every(isNear)) return failures;
        return failures.with(0, { ...failures[0], message: `${failures[0].message}. ${NEARLY_RIGHT}` });
      }
    },
  });
}

/** `check`, with a reference and a signature in place of a contract. */
export async function checkAgainst(
  reference: Implementation,
  signature: string,
  port: Implementation,
  options: CheckOptions<object> & Tolerance = {},
): Promise<Report<object>> {
  const { atol, rtol, ...rest } = options;
  try {
    return await check(
      await referenceContract(reference, signature, {
        atol,
        rtol,
        supports: rest.supports,
        signal: rest.signal,
      }),
      port,
      rest,
    );
  } finally {
    if (typeof reference !== 'function') await reference?.close?.();
  }
}
