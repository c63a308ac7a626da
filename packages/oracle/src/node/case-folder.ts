// Case folders: case.json, a .npy for each input, and after a run one for each output.

import { existsSync } from 'node:fs';
import { mkdir, open, readFile, stat, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import {
  messageOf,
  type NumericArray,
  STORED_ARRAYS,
  type StoredType,
  show,
  TrefoilError,
} from '@trefoil/core';
import { checkOptionNames, encodingOf } from '@trefoil/core/internal';
import {
  convertElements,
  type Dtype,
  type DtypeArray,
  MAX_NPY_HEADER_BYTES,
  type NpyArray,
  type NpyHeader,
  readNpy,
  readNpyHeader,
  writeNpy,
} from '@trefoil/formats';
import type { Outcome } from '../check/runner.js';
import type { Failure } from '../contract/failure.js';
import { expectedOf } from '../contract/judging.js';
import {
  excessOf,
  fieldsOf,
  isTypedArray,
  lengthsOf,
  product,
  requireSignature,
  shapeOfInput,
} from '../contract/signature.js';
import type { AsyncContract } from '../contract/types.js';

export const CASE_VERSION = 1;

export const DTYPES: Readonly<Record<StoredType, Dtype>> = {
  u8: 'uint8',
  u16: 'uint16',
  u32: 'uint32',
  i32: 'int32',
  f32: 'float32',
  f64: 'float64',
};

/** What case.json holds besides its version. */
export interface CaseFile {
  job: string;
  parameters: Record<string, number>;
  /** How the contract was made, if not by default. */
  options?: Record<string, unknown> | undefined;
  name?: string | undefined;
}

export interface CaseExtras<Input> extends Pick<CaseFile, 'options' | 'name'> {
  /** Whether to write `expected/`. */
  withExpected?: boolean | undefined;
  output?: object | undefined;
  previous?: Input | undefined;
}

/** The longest shape, with its first axis cut to the elements that there are; or else one axis. */
function shapeFor(longest: number[], length: number): number[] {
  const rest = longest.slice(1);
  return longest.length > 1 && length % product(rest) === 0 ? [length / product(rest), ...rest] : [length];
}

/** JSON has no NaN or infinity, so those are strings. */
function jsonOf(file: CaseFile): string {
  const keep = (_: string, value: unknown): unknown =>
    typeof value === 'number' && !Number.isFinite(value) ? String(value) : value;
  return `${JSON.stringify({ version: CASE_VERSION, ...file }, keep, 2)}\n`;
}

export async function writeCase<Input extends object>(
  folder: string,
  contract: AsyncContract<Input, object>,
  input: Input,
  extras: CaseExtras<Input> = {},
): Promise<void> {
  checkOptionNames(extras, ['options', 'name', 'withExpected', 'output', 'previous'], {
    expected: (value) => value === true && 'withExpected',
  });
  const { options, name, withExpected, output, previous } = extras;
  const { inputs, parameters: names = [], outputs } = requireSignature(contract);
  const save = (path: string, array: NumericArray, shape: number[], dtype?: Dtype): Promise<void> =>
    writeFile(join(folder, `${path}.npy`), writeNpy(array as DtypeArray, { shape, dtype }));
  await mkdir(withExpected && contract.expect ? join(folder, 'expected') : folder, { recursive: true });
  const parameters = Object.fromEntries(names.map((own) => [own, fieldsOf<number>(input)[own]]));
  await writeFile(join(folder, 'case.json'), jsonOf({ job: contract.name, parameters, options, name }));
  for (const [own, description] of Object.entries(inputs)) {
    const array = fieldsOf<NumericArray>(input)[own];
    await save(
      own,
      array,
      shapeOfInput(description, array, input),
      description.format === 'f16' ? 'float16' : undefined,
    );
  }
  const expected = withExpected ? await expectedOf(contract, input) : undefined;
  for (const [own, { type, shape }] of Object.entries(outputs)) {
    const got = output && fieldsOf(output)[own];
    if (isTypedArray(got)) await save(own, got, shapeFor(shape(input), got.length));
    if (!expected?.[own]) continue;
    const { truth, allowed } = expected[own];
    const rounded = new STORED_ARRAYS[type](truth);
    await save(`expected/${own}`, rounded, shapeFor(shape(input), truth.length));
    if (allowed === undefined) continue;
    // The bound is about the truth, and the file holds that rounded.
    const widened = Float64Array.from(rounded, (value, i) => {
      const own = typeof allowed === 'number' ? allowed : allowed[i];
      return own + (Math.abs(value - truth[i]) || 0);
    });
    await save(`expected/${own}.allowed`, widened, shapeFor(shape(input), truth.length));
  }
  if (previous) await writeCase(join(folder, 'previous'), contract, previous, { options });
}

function invalid(path: string, cause: unknown): TrefoilError {
  const isMissing = ['ENOENT', 'ENOTDIR'].includes((cause as NodeJS.ErrnoException).code ?? '');
  return new TrefoilError(
    'invalid-file',
    `${path}: ${isMissing ? 'there is no such file' : messageOf(cause)}`,
    { cause },
  );
}

/** A pipe or a device in a file's place would never end. */
async function sizeOfRegular(path: string): Promise<number> {
  const found = await stat(path);
  if (!found.isFile()) throw new Error('it is not a regular file');
  return found.size;
}

export async function readArray(path: string): Promise<NpyArray> {
  await sizeOfRegular(path);
  return readNpy(await readFile(path));
}

/** What a port wrote may be huge, so this comes before `readArray`. */
export async function readArrayHeader(path: string): Promise<NpyHeader> {
  const size = await sizeOfRegular(path);
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(new Uint8Array(Math.min(size, MAX_NPY_HEADER_BYTES)));
    return readNpyHeader(buffer.subarray(0, bytesRead), size);
  } finally {
    await file.close();
  }
}

export async function readCaseFile(folder: string): Promise<CaseFile> {
  const path = join(folder, 'case.json');
  try {
    const bytes = await readFile(path);
    // Windows PowerShell saves UTF-16. The decoder drops a byte order mark.
    const encoding = encodingOf(bytes);
    const {
      version,
      job,
      parameters = {},
      options,
      name,
    } = JSON.parse(new TextDecoder(encoding).decode(bytes)) ?? {};
    if (version !== CASE_VERSION)
      throw new Error(`its version is ${show(version)}, but this Trefoil reads ${CASE_VERSION}`);
    if (typeof job !== 'string') throw new Error(`its job is ${show(job)}, but must be a name`);
    for (const [key, value] of Object.entries({ parameters, options: options ?? {} }))
      if (typeof value !== 'object' || !value)
        throw new Error(`its ${key} are ${show(value)}, but must be an object`);
    return { job, parameters, options, name: typeof name === 'string' ? name : undefined };
  } catch (cause) {
    throw invalid(path, cause);
  }
}

/** `pathOf` gives each input's file. Sides that `parameters` lacks come from the files' shapes. */
export async function readInput<Input extends object>(
  contract: AsyncContract<Input, object>,
  pathOf: (name: string) => string,
  parameters: Readonly<Record<string, unknown>>,
): Promise<Input> {
  const { inputs, parameters: names = [] } = requireSignature(contract);
  const input: Record<string, unknown> = {};
  for (const name of names) {
    const value = parameters[name];
    input[name] = typeof value === 'string' && /^(NaN|-?Infinity)$/.test(value) ? Number(value) : value;
  }
  for (const [name, { type, shape: axes }] of Object.entries(inputs)) {
    try {
      const { data, shape } = await readArray(pathOf(name));
      input[name] = convertElements(data, DTYPES[type]);
      if (!axes) continue;
      if (shape.length === axes.length)
        for (const [i, axis] of axes.entries()) if (typeof axis === 'string') input[axis] ??= shape[i];
      const wanted = shapeOfInput({ type, shape: axes }, data as NumericArray, input);
      const fits =
        shape.length === axes.length ? String(shape) === String(wanted) : product(wanted) === data.length;
      if (!fits)
        throw new Error(
          `its shape is (${shape.join(', ')}), but must be (${wanted.map((side, i) => side ?? axes[i]).join(', ')})`,
        );
    } catch (cause) {
      throw invalid(pathOf(name), cause);
    }
  }
  const missing = names.find((name) => typeof input[name] !== 'number');
  if (missing)
    throw new TrefoilError(
      'invalid-file',
      `the parameter ${missing} is ${show(input[missing])}, but must be a number`,
      { subject: { parameter: missing } },
    );
  const reason = contract.refuse?.(input as Input);
  if (reason !== undefined)
    throw new TrefoilError('invalid-file', `the input is outside the contract: ${reason}`);
  return input as Input;
}

export async function readCase<Input extends object>(
  folder: string,
  contract: AsyncContract<Input, object>,
): Promise<{ name: string | undefined; input: Input; previous?: Input }> {
  const { job, parameters, name } = await readCaseFile(folder);
  if (job !== contract.name) throw invalid(folder, `it is a case of ${show(job)}, not of ${contract.name}`);
  const input = await readInput(contract, (own) => join(folder, `${own}.npy`), parameters).catch(
    (error: Error) => {
      throw error.message.startsWith(join(folder, '.')) ? error : invalid(folder, error);
    },
  );
  const earlier = join(folder, 'previous');
  return {
    name,
    input,
    previous: existsSync(earlier) ? (await readCase(earlier, contract)).input : undefined,
  };
}

/** What is wrong with an output's file is the port's failure. Given the input, one that is far too long is not read. */
export async function readOutput<Input extends object>(
  contract: AsyncContract<Input, object>,
  pathOf: (name: string) => string,
  input?: Input,
): Promise<Outcome> {
  const lengths = input && lengthsOf(contract.signature, input);
  const [output, failures]: [Record<string, unknown>, Failure[]] = [{}, []];
  for (const [name, { type, format }] of Object.entries(requireSignature(contract).outputs)) {
    const fail = (message: string): number =>
      failures.push({ message: `${basename(pathOf(name))} ${message}`, kind: 'bad-output', output: name });
    try {
      const { dtype, count } = await readArrayHeader(pathOf(name));
      const excess = excessOf(count, lengths?.[name]);
      if (dtype !== DTYPES[type] && !(format === 'f16' && dtype === 'float16'))
        fail(`holds ${dtype}, but must hold ${DTYPES[type]}`);
      else if (excess) fail(excess);
      else output[name] = (await readArray(pathOf(name))).data;
    } catch (error) {
      const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
      fail(isMissing ? 'is missing: the port did not write it' : `cannot be read: ${messageOf(error)}`);
    }
  }
  return failures.length > 0 ? { failures } : { output, failures };
}
