// A port with a job's names and types, and no work in it.

import { STORED_ARRAYS, type StoredType, show } from '@trefoil/core';
import { refusal } from '@trefoil/core/internal';
import type { AnyContract } from '../jobs/list.js';

interface Names {
  inputs: [string, StoredType][];
  outputs: [string, StoredType][];
  parameters: readonly string[];
  /** Those that count something. */
  sizes: string[];
}

const CUDA_TYPES = {
  u8: 'uint8_t',
  u16: 'uint16_t',
  u32: 'uint32_t',
  i32: 'int32_t',
  f32: 'float',
  f64: 'double',
};
const names = (arrays: Names['inputs']): string[] => arrays.map(([name]) => name);

function inTypeScript({ inputs, outputs, parameters }: Names): string[] {
  const fields = (arrays: Names['inputs']): string[] =>
    arrays.map(([name, type]) => `  ${name}: ${STORED_ARRAYS[type].name};`);
  return [
    ...['interface Input {', ...fields(inputs), ...parameters.map((name) => `  ${name}: number;`), '}', ''],
    ...['interface Output {', ...fields(outputs), '}', ''],
    `export default function port({ ${[...names(inputs), ...parameters].join(', ')} }: Input): Output {`,
    `  throw new Error('TODO: compute ${names(outputs).join(' and ')}');`,
    '}',
  ];
}

function inWgsl({ inputs, outputs, parameters, sizes }: Names): string[] {
  const members = [...new Set([...sizes, ...parameters, `${inputs[0]?.[0]}Length`])].map(
    (name) => `${name}: ${parameters.includes(name) && !sizes.includes(name) ? 'f32' : 'u32'}`,
  );
  const binding = ([name, type]: Names['inputs'][number], i: number): string =>
    `@group(0) @binding(${i + 1}) var<storage${i < inputs.length ? '' : ', read_write'}> ${name}: array<${/^[fi]32/.test(type) ? type : 'u32'}>;`;
  return [
    `struct Params { ${members.join(', ')} }`,
    '@group(0) @binding(0) var<uniform> params: Params;',
    ...[...inputs, ...outputs].map(binding),
    '',
    '@compute @workgroup_size(256)',
    'fn main(@builtin(global_invocation_id) id: vec3u) {',
    `  // TODO: compute ${names(outputs).join(' and ')}.`,
    '}',
  ];
}

function inPython({ inputs, outputs, parameters }: Names): string[] {
  return [
    ...['from harness import np, run_cases', '', ''],
    `def port(${[...names(inputs), ...parameters].join(', ')}):`,
    `    raise NotImplementedError("TODO: return a dict with ${outputs.map(([name, type]) => `${name} (${type})`).join(' and ')}")`,
    ...['', '', 'if __name__ == "__main__":', `    run_cases(port, inputs=${JSON.stringify(names(inputs))})`],
  ];
}

function inCuda({ inputs, outputs, parameters, sizes }: Names): string[] {
  return [
    ...['#include "harness.cu"', '', 'void runCase(const Case& job) {'],
    ...parameters.map(
      (name) => `  ${sizes.includes(name) ? 'int' : 'double'} ${name} = job.parameter("${name}");`,
    ),
    ...inputs.map(
      ([name, type]) =>
        `  DeviceArray<${CUDA_TYPES[type]}> ${name}(job.read<${CUDA_TYPES[type]}>("${name}"));`,
    ),
    ...outputs.map(([name, type]) => `  DeviceArray<${CUDA_TYPES[type]}> ${name}(0);  // TODO: its length`),
    '  // TODO: launch a kernel.',
    ...outputs.map(([name]) => `  job.write("${name}", ${name}.download());`),
    '}',
  ];
}

export function namesOf({ name, signature, dimensions = {} }: AnyContract): Names {
  if (!signature) throw refusal(`the contract ${show(name)} has no signature to make a port from`);
  const typed = (arrays: Readonly<Record<string, { type: StoredType }>>): Names['inputs'] =>
    Object.entries(arrays).map(([own, { type }]) => [own, type]);
  const { inputs, outputs, parameters = [] } = signature;
  const odd = [...Object.keys({ ...inputs, ...outputs, ...dimensions }), ...parameters].find(
    (own) => !/^[A-Za-z_]\w*$/.test(own),
  );
  if (odd !== undefined) throw refusal(`the contract has the name ${show(odd)}, which no language takes`);
  return { inputs: typed(inputs), outputs: typed(outputs), parameters, sizes: Object.keys(dimensions) };
}

export function outlineOf(contract: AnyContract, language: string): string {
  const write = { typescript: inTypeScript, wgsl: inWgsl, python: inPython, cuda: inCuda }[
    language as 'wgsl'
  ];
  return `${write(namesOf(contract)).join('\n')}\n`;
}
