// Links a shader out of .wgsl files. The build has read them, so nothing here parses WGSL.

/** For each field of a struct: its first word and its scalar type, or else its own fields. */
export interface Layout {
  readonly [field: string]: readonly [word: number, scalar: string] | Layout;
}

/** A .wgsl file, as scripts/embed-shaders.js embeds it. */
export interface ShaderFile {
  text: string;
  imports(): ShaderFile[];
  /** Their numbers, by name. */
  bindings: Readonly<Record<string, number>>;
  overrides: readonly string[];
  /** Of the uniform `parameters`, if the file declares it. */
  parameters?: Layout | undefined;
}

/** Each sets the `override` of its name, if a file declares one, or else becomes a `const`: a number as a `u32`. */
export type Constants = Readonly<Record<Uppercase<string>, number | boolean>>;

/** A string is generated text. */
export type ShaderPart = ShaderFile | Constants | string | false | readonly ShaderPart[];

/** It has one entry point. */
export interface Shader extends Pick<ShaderFile, 'bindings' | 'parameters'> {
  label: string;
  code: string;
  overrides: Record<string, number>;
  /** In place of the automatic layout. */
  entries?: GPUBindGroupLayoutEntry[];
}

const MARKED_LOOP = /^( *)for \(var (\w+) = 0u; \2 < (\w+); \2\+\+\) \{ \/\/ unrolled\n([\s\S]*?)^\1\}\n/gm;

/** Writes out each loop marked `// unrolled`. A driver may decline to, and then keeps the loop's arrays in memory and has one load in flight. */
function unroll(text: string, constants: Record<string, unknown>): string {
  return text.replace(MARKED_LOOP, (_, indent: string, counter: string, bound: string, body: string) => {
    const [length, inner] = [constants[bound], unroll(body, constants)];
    if (typeof length !== 'number') throw new Error(`an unrolled loop needs the constant ${bound}`);
    const copy = (i: number): string =>
      `${indent}{\n${indent}  const ${counter} = ${i}u;\n${inner}${indent}}\n`;
    return Array.from({ length }, (_, i) => copy(i)).join('');
  });
}

/** The parts may come in any order, and a file may come twice. What they import comes with them. */
export function linkShader(label: string, ...parts: ShaderPart[]): Shader {
  const [files, texts, constants] = [
    new Set<ShaderFile>(),
    [] as string[],
    {} as Record<string, number | boolean>,
  ];
  const add = (part: ShaderPart): void => {
    if (!part || files.has(part as ShaderFile)) return;
    if (typeof part === 'string') texts.push(part);
    else if (Array.isArray(part)) part.forEach(add);
    else if (!('text' in part)) Object.assign(constants, part);
    else {
      files.add(part);
      add([part.imports(), part.text]);
    }
  };
  add(parts);

  const shader: Shader = { label, code: '', overrides: {}, bindings: {} };
  for (const { bindings, parameters } of files) {
    Object.assign(shader.bindings, bindings);
    shader.parameters ??= parameters;
  }
  for (const [name, value] of Object.entries(constants)) {
    if ([...files].some(({ overrides }) => overrides.includes(name))) shader.overrides[name] = Number(value);
    else texts.push(`const ${name} = ${value}${typeof value === 'number' ? 'u' : ''};`);
  }
  // WGSL wants directives first.
  const opening = texts.filter((text) => /^enable /m.test(text));
  shader.code = unroll(
    [...opening, ...texts.filter((text) => !opening.includes(text))].join('\n'),
    constants,
  );
  return shader;
}
