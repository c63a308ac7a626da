// A launch file from a shader's own declarations. What reflection cannot know is guessed, and marked.
import { TrefoilError } from '@trefoil/core';
import {
  type EntryPoint,
  lengthOf,
  nameOf,
  neededOverrides,
  positionOf,
  type Resource,
  Shader,
  type Type,
  WgslError,
} from '@trefoil/wgsl';
import type { AnyContract } from '../jobs/list.js';
import { namesOf } from './outline.js';

/** For an override that has no default. */
const GUESSED_OVERRIDE = 64;

function zeroOf(type: Type, known: readonly string[]): string {
  if (type.kind === 'struct') {
    const members = type.members.filter(({ name }) => !/^(_|pad)/i.test(name));
    return `{ ${members.map(({ name, type: own }) => (known.includes(name) ? name : `${name}: ${zeroOf(own, known)}`)).join(', ')} }`;
  }
  if (type.kind === 'vector') return `[${Array(lengthOf(type)).fill(0).join(', ')}]`;
  return type.kind === 'array' || type.kind === 'matrix' ? '[]' : '0';
}

function reflect(source: string): {
  resources: Resource[];
  entries: EntryPoint[];
  overrides: Record<string, number>;
} {
  const parsed = new Shader(source);
  const overrides = neededOverrides(parsed, GUESSED_OVERRIDE);
  const shader = new Shader(parsed, overrides);
  const entries = shader.entryPointNames.map((name) => shader.entryPoint(name));
  return { resources: shader.resources, entries, overrides };
}

export function draftLaunch(path: string, source: string, contract: AnyContract | undefined): string {
  let shader: ReturnType<typeof reflect>;
  try {
    shader = reflect(source);
  } catch (error) {
    if (!(error instanceof WgslError)) throw error;
    const where = `line ${positionOf(source, error.span.start).line}`;
    throw new TrefoilError(
      'invalid-file',
      `${path}: ${where}: ${error.message}. If it is a template, draft from one expansion of it`,
    );
  }
  const { resources, entries, overrides } = shader;
  if (entries.length === 0) throw new TrefoilError('invalid-file', `${path}: it has no compute entry point`);
  const job = contract && namesOf(contract);
  const numbers = [...new Set([...(job?.sizes ?? []), ...(job?.parameters ?? [])])];
  const [inputs, outputs] = [job?.inputs ?? [], job?.outputs ?? []].map((arrays) =>
    arrays.map(([name]) => name),
  );
  const holders = resources.filter(({ space, type }) => space === 'storage' || type.kind === 'texture');
  const arrays = job ? [...inputs, ...outputs] : holders.map(({ name }) => name);
  // An array that has a binding's name goes there. The rest are dealt out in order, the inputs first.
  const left = arrays.filter((name) => !holders.some((own) => own.name === name));

  const lineOf = (resource: Resource): string => {
    const { name, type } = resource;
    if (type.kind === 'sampler') return `${name}: { magFilter: 'nearest' },`;
    if (!holders.includes(resource)) return `${name}: ${zeroOf(type, numbers)}, // TODO: the values`;
    const array = arrays.includes(name) ? name : (left.shift() ?? 'scratch(0)');
    const value =
      type.kind === 'texture' ? `texture(${array}, '${type.storage?.format ?? 'r32float'}')` : array;
    const isSure = job && value === name;
    return `${value === name ? name : `${name}: ${value}`}, // ${isSure ? '' : 'TODO: is this the '}${nameOf(type)}${isSure ? '' : '?'}`;
  };
  const lines = resources.map(lineOf);
  const tools = ['scratch', 'texture'].filter((name) => lines.some((line) => line.includes(`${name}(`)));
  const [height, width] = contract?.signature?.inputs[inputs[0]]?.shape ?? [];
  const passOf = ({ name, workgroupSize: [x, y] }: EntryPoint): string => {
    const isPlane = y > 1 && typeof height === 'string' && typeof width === 'string';
    const grid = isPlane
      ? `[Math.ceil(${width} / ${x}), Math.ceil(${height} / ${y})]`
      : `Math.ceil(${arrays[0] ?? 'input'}.length / ${x})`;
    return `{ entry: '${name}', workgroups: ${grid} }, // TODO: how many`;
  };
  return [
    "import type { Launcher } from '@trefoil/oracle';",
    '',
    "// An array's offset and stride are 0 and dense until you use them, as in `offset: NAME.offset`. Then Trefoil varies them.",
    ...(job ? [] : ["// TODO: name the job's sizes in the first argument, and its arrays in the second."]),
    `const launch: Launcher = ({ ${numbers.join(', ')} }, { ${arrays.join(', ')} }${tools.length > 0 ? `, { ${tools.join(', ')} }` : ''}) => ({`,
    ...(Object.keys(overrides).length > 0
      ? [
          `  overrides: { ${Object.entries(overrides)
            .map((own) => own.join(': '))
            .join(', ')} }, // TODO: the values`,
        ]
      : []),
    ...['  bindings: {', ...lines.map((line) => `    ${line}`), '  },'],
    ...['  passes: [', ...entries.map((entry) => `    ${passOf(entry)}`), '  ],'],
    '});',
    '',
    'export default launch;',
    '',
  ].join('\n');
}
