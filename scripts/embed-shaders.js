// Turns a folder's .wgsl files into TypeScript: sum-tiles.wgsl becomes the ShaderFile `sumTiles`.
// A file must account for every name that it uses and does not declare, in two comments:
//
//   // Imports grid, u64.             files of its folder or of the runtime, which are linked with it
//   // Needs ITEMS, visit.            names that the host supplies, as constants or by another file
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const RUNTIME = fileURLToPath(new URL('../packages/runtime-webgpu/src/shaders', import.meta.url));

/** @typedef {import('../packages/wgsl/dist/outline.js').Outline & { path: string, text: string }} File */

/** @type {(name: string) => string} */
const camelCase = (name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

/** @type {(text: string, word: string) => string[]} */
const listed = (text, word) =>
  [...text.matchAll(new RegExp(`^// ${word} ([\\w, -]+)\\.\\r?$`, 'gm'))].flatMap(([, list]) =>
    list.split(', '),
  );

/** @type {(folder: string) => Promise<Map<string, File>>} */
async function filesIn(folder) {
  const files = new Map();
  for (const file of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
    if (!file.endsWith('.wgsl')) continue;
    // Only the packages that have shaders are built after the reader.
    const { outlineOf } = await import('../packages/wgsl/dist/outline.js');
    const [path, text] = [join(folder, file), readFileSync(join(folder, file), 'utf8')];
    if (files.has(basename(file, '.wgsl'))) throw new Error(`${path} has the name of another shader`);
    try {
      files.set(basename(file, '.wgsl'), { ...outlineOf(text), path, text });
    } catch (cause) {
      throw new Error(`${path} cannot be read`, { cause });
    }
  }
  return files;
}

/** @type {(file: File, known: Map<string, File>) => string[]} */
function faultsOf({ text, free }, known) {
  const [imports, needs] = [listed(text, 'Imports'), listed(text, 'Needs')];
  /** @type {(name: string) => string[]} */
  const takenFrom = (name) => free.filter((own) => known.get(name)?.declared.includes(own));
  const given = [...imports.flatMap(takenFrom), ...needs];
  return [
    ...free
      .filter((name) => !given.includes(name))
      .map((name) => `uses ${name}, but neither imports nor needs it`),
    ...imports
      .filter((name) => takenFrom(name).length === 0)
      .map((name) => `imports ${name}, which gives it nothing`),
    ...needs.filter((name) => !free.includes(name)).map((name) => `needs ${name}, but does not use it`),
  ];
}

/** @type {(type: import('../packages/wgsl/dist/index.js').Type, offset: number) => object} */
function layoutOf(type, offset) {
  if (type.kind === 'struct')
    return Object.fromEntries(type.members.map((own) => [own.name, layoutOf(own.type, offset + own.offset)]));
  if (type.kind === 'scalar' || type.kind === 'vector') return [offset / 4, type.scalar];
  throw new Error(`parameters hold only scalars, vectors and structs, and no ${type.kind}`);
}

/** @type {(folder: string) => Promise<string[]>} */
export async function embedShaders(folder) {
  const own = await filesIn(folder);
  if (own.size === 0) return [];
  const isRuntime = resolve(folder) === RUNTIME;
  const known = new Map([...(await filesIn(RUNTIME)), ...own]);
  const faults = [...own.values()].flatMap((file) =>
    faultsOf(file, known).map((fault) => `${file.path} ${fault}`),
  );
  if (faults.length > 0) throw new Error(faults.join('\n'));

  const foreign = new Set(
    [...own.values()].flatMap(({ text }) => listed(text, 'Imports')).filter((name) => !own.has(name)),
  );
  const from = isRuntime ? '../recipes/shader.js' : '@trefoil/runtime-webgpu/internal';
  return [
    `import { ${['type ShaderFile', ...[...foreign].map(camelCase)].join(', ')} } from '${from}';`,
    ...[...own].map(([name, { text, bindings, overrides, parameters }]) => {
      const data = { text, bindings, overrides, parameters: parameters && layoutOf(parameters, 0) };
      const imports = listed(text, 'Imports').map(camelCase);
      return `export const ${camelCase(name)}: ShaderFile = { imports: () => [${imports}], ${JSON.stringify(data).slice(1)};`;
    }),
  ];
}
