// A Python function as a port, in one long-lived interpreter. harness/host.py is the other end.
import { fileURLToPath } from 'node:url';
import {
  type ErrorCode,
  type NumericArray,
  STORED_ARRAYS,
  type StoredType,
  TrefoilError,
} from '@trefoil/core';
import { checkChoice, checkOptionNames, tagOf } from '@trefoil/core/internal';
import { modification, type Opened, type Outcome, type Runner, type RunOptions } from '../check/runner.js';
import { sizesOf } from '../contract/dimensions.js';
import type { Failure } from '../contract/failure.js';
import { fieldsOf, requireSignature, shapeOfInput } from '../contract/signature.js';
import type { AsyncContract } from '../contract/types.js';
import { bytesOf } from '../launch/uniforms.js';
import { DTYPES } from './case-folder.js';
import { FramedProcess } from './frames.js';
import { requireFile } from './load-module.js';
import { watchForMissingCuda } from './missing-cuda.js';

export const PYTHON_ARRAYS = ['numpy', 'torch', 'torch-cpu', 'cupy', 'jax'] as const;

export interface PythonOptions {
  /** By default the one that is named as the job, or the only public one. */
  function?: string | undefined;
  /** What the function is given. By default, the arrays of the library that its file imports. */
  arrays?: (typeof PYTHON_ARRAYS)[number] | undefined;
  /** The default is $PYTHON, or else python3. */
  interpreter?: string | undefined;
}

interface Answer extends Opened {
  refusal?: [ErrorCode, string];
  threw?: string;
  untaken?: string[];
  modified?: Record<string, number>;
  dtypes?: Record<string, string>;
}

const HOST = fileURLToPath(new URL('../../harness/host.py', import.meta.url));
/** PyTorch takes long to import from a cold disk. */
const LOAD_MS = 120_000;

export function pythonPort<Input extends object>(
  contract: AsyncContract<Input, object>,
  file: string,
  options: PythonOptions = {},
): Runner<Input> {
  checkOptionNames(options, ['function', 'arrays', 'interpreter'], {
    python: 'interpreter',
    library: 'arrays',
  });
  const { arrays = null, interpreter = process.env.PYTHON || 'python3' } = options;
  if (arrays !== null) checkChoice('arrays', arrays, PYTHON_ARRAYS);
  const [{ inputs, outputs, parameters = [] }, requireCuda] = [
    requireSignature(contract),
    watchForMissingCuda(),
  ];
  const load = {
    path: requireFile(file),
    function: options.function ?? null,
    job: contract.name.replaceAll('-', '_'),
    arrays,
  };
  let python: FramedProcess | undefined;

  async function ask(
    own: FramedProcess,
    request: object,
    frames: Uint8Array[],
    limits: RunOptions,
  ): Promise<Outcome & { answer?: Answer; frames?: Buffer[] }> {
    const reply = await own.call([Buffer.from(JSON.stringify(request)), ...frames], limits);
    const { printed } = reply;
    if ('failure' in reply && 'load' in request && [126, 127].includes(reply.exit?.status ?? 0))
      throw new TrefoilError(
        'backend-unavailable',
        `the port needs the interpreter ${interpreter}, which did not start; name another in $PYTHON`,
      );
    if ('failure' in reply) return { failures: [reply.failure], printed };
    const answer: Answer = JSON.parse(String(reply.frames[0]));
    if (answer.refusal)
      throw new TrefoilError(
        answer.refusal[0],
        `${answer.refusal[0] === 'invalid-file' ? `${file}: ` : ''}${answer.refusal[1]}`,
      );
    if (answer.threw === undefined) return { failures: [], answer, frames: reply.frames.slice(1), printed };
    requireCuda(answer.threw, false);
    // After most of CUDA's errors, a process can do no more with it.
    if (/cuda/i.test(answer.threw)) await own.close();
    return { failures: [{ message: `the port threw: ${answer.threw}`, kind: 'threw' }], printed };
  }

  let loaded: Outcome & { answer?: Answer } = { failures: [] };
  async function start({ signal }: RunOptions): Promise<FramedProcess> {
    if (python && !python.hasEnded) return python;
    python = new FramedProcess(interpreter, ['-u', HOST]);
    loaded = await ask(python, { load }, [], { limitMs: LOAD_MS, signal });
    return python;
  }

  async function run(input: Input, limits: RunOptions): Promise<Outcome> {
    const own = await start(limits);
    const notLoaded = ({ message }: Failure): Failure => ({
      message: `while it was loaded, ${message}`,
      kind: 'did-not-load',
    });
    if (!loaded.answer) return { failures: loaded.failures.map(notLoaded), printed: loaded.printed };
    const values = Object.keys(inputs).map((name) => fieldsOf<NumericArray>(input)[name]);
    // A reference is given its floats as f64.
    const isWide = Object.values(inputs).some(
      ({ type }, i) => type === 'f32' && tagOf(values[i]) === 'Float64Array',
    );
    const described = (
      { type, format }: { type: StoredType; format?: string | undefined },
      shape: number[],
    ): object =>
      isWide && type === 'f32'
        ? { type: 'f64', dtype: DTYPES.f64, shape }
        : { type: format ?? type, dtype: DTYPES[type], shape };
    const request = {
      numbers: {
        ...sizesOf(contract.dimensions, input),
        ...Object.fromEntries(parameters.map((name) => [name, fieldsOf(input)[name]])),
      },
      inputs: Object.fromEntries(
        Object.entries(inputs).map(([name, array], i) => [
          name,
          described(array, shapeOfInput(array, values[i], input)),
        ]),
      ),
      outputs: Object.fromEntries(
        Object.entries(outputs).map(([name, array]) => [name, described(array, array.shape(input))]),
      ),
    };
    const { answer, frames = [], ...outcome } = await ask(own, request, values.map(bytesOf), limits);
    if (!answer) return outcome;
    const returned = Object.entries(answer.dtypes ?? {}).map(([name, dtype], i) => {
      const type = Object.keys(DTYPES).find((own) => DTYPES[own as StoredType] === dtype) as StoredType;
      return [name, new STORED_ARRAYS[type](new Uint8Array(frames[i]).buffer)];
    });
    const failures = Object.entries(answer.modified ?? {}).flatMap(([name, index]) =>
      modification(name, index),
    );
    // A size shows in the arrays' shapes.
    const untaken = answer.untaken?.filter((name) => !(name in (contract.dimensions ?? {}))) ?? [];
    const notes = untaken.map(
      (name) => `the function has no parameter named ${name}, and so was not given it`,
    );
    return { ...outcome, output: Object.fromEntries(returned), failures, notes };
  }

  return {
    async open(limits) {
      await start(limits);
      return { ...loaded.answer, supports: loaded.answer?.supports ?? undefined };
    },
    run: async ([input], limits) => [await run(input, limits)],
    close: async () => python?.close(),
  };
}
