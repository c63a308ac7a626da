// Compiles an entry point, and the functions that it calls, to JavaScript.
import {
  type Constant,
  type EntryPoint,
  NanBits,
  type ShaderFunction,
  scalarCountOf,
  WgslError,
} from '@trefoil/wgsl';
import { type Callees, Expressions } from './expressions.js';
import { type CompiledShader, Indeterminate } from './kernel.js';
import { fieldsOf, type Value, withFields } from './places.js';
import { isPure, Statements } from './statements.js';
import { Unit, Writer } from './writer.js';

export interface CompileOptions {
  subgroupSize: number;
  readsZeroOutside: boolean;
}

function builtinValues([x, y, z]: readonly number[], lanes: number): Record<string, string[] | undefined> {
  const local = [`I.index % ${x}`, `(I.index / ${x} | 0) % ${y}`, `I.index / ${x * y} | 0`];
  const each = (code: (axis: number) => string): string[] => [0, 1, 2].map(code);
  const global = each((axis) => `G.id[${axis}] * ${[x, y, z][axis]} + (${local[axis]})`);
  return {
    local_invocation_index: ['I.index'],
    local_invocation_id: local,
    global_invocation_id: global,
    global_invocation_index: [
      `(${global[0]} + G.counts[0] * ${x} * (${global[1]} + G.counts[1] * ${y} * (${global[2]}))) >>> 0`,
    ],
    workgroup_id: each((axis) => `G.id[${axis}]`),
    workgroup_index: ['G.index'],
    num_workgroups: each((axis) => `G.counts[${axis}]`),
    subgroup_size: [String(lanes)],
    subgroup_invocation_id: [`I.index % ${lanes}`],
    subgroup_id: [`I.index / ${lanes} | 0`],
    num_subgroups: [String(Math.ceil((x * y * z) / lanes))],
  };
}

/** Lays the private variables out in one list, and gives its initial scalars. */
function layOutPrivates(unit: Unit, { variables }: EntryPoint): unknown[] {
  let scalars: unknown[] = [];
  for (const variable of variables) {
    if (variable.space !== 'private') continue;
    unit.privateOffsets.set(variable, scalars.length);
    scalars = scalars.concat(
      (variable.initial as Constant | undefined)?.scalars ?? new Array(scalarCountOf(variable.type)).fill(0),
    );
  }
  return scalars;
}

export function compile(source: string, entry: EntryPoint, options: CompileOptions): CompiledShader {
  const unit = new Unit(source, entry.builtins, options.readsZeroOutside);
  const privates = layOutPrivates(unit, entry);
  const [texts, compiled] = [[] as string[], new Map<string, ReturnType<Callees>>()];

  /** `bind` gives the parameters' values. */
  function write(
    own: ShaderFunction,
    fields: string[],
    bind: (writer: Writer) => Value[],
  ): ReturnType<Callees> {
    const writer = new Writer(unit);
    const [expressions, count] = [new Expressions(writer, callees), scalarCountOf(own.result)];
    if (count > 0 && isPure(own))
      writer.giveUp = (value) => (count > 1 ? `new Array(${count}).fill(${value})` : value);
    for (const [i, value] of bind(writer).entries()) expressions.locals.set(own.parameters[i], value);
    new Statements(writer, expressions).block('', own.body);
    const [name, canStop] = [unit.name('f'), writer.stops > 0];
    texts.push(
      `function${canStop ? '*' : ''} ${name}(${['I', 'depth = 0', ...fields]}) {\n${writer.lines.join('\n')}\n}`,
    );
    return { name, canStop };
  }

  function callees(callee: ShaderFunction, args: Value[]): ReturnType<Callees> {
    const key = [callee.name, ...args.map((arg) => ('variable' in arg ? arg.variable.name : ''))].join();
    if (!compiled.has(key)) {
      const own = args.map((arg) =>
        withFields(
          arg,
          fieldsOf(arg).map(() => unit.name('p')),
        ),
      );
      compiled.set(
        key,
        write(callee, own.flatMap(fieldsOf), () => own),
      );
    }
    return compiled.get(key) as ReturnType<Callees>;
  }

  const builtins = builtinValues(entry.workgroupSize, options.subgroupSize);
  const { name, canStop } = write(entry, [], (writer) =>
    entry.parameters.map((parameter) =>
      (parameter.builtins ?? []).flatMap((builtin = 'none') => {
        if (!builtins[builtin])
          throw new WgslError(`${parameter.name} is no built-in value of a compute stage`, entry.span);
        return builtins[builtin].map((code) => writer.temporary(code));
      }),
    ),
  );
  const views = unit.variables.map((_, i) => {
    const fields = ['f32', 'i32', 'u32', 'u16', 'bytes', 'shadow'].map((field) => `${field}: m${i}${field}`);
    return `const m${i} = bound[${i}], { ${fields} } = m${i};`;
  });
  const body = `'use strict'; const { fround, imul } = Math; const [${[...unit.externals.values()]}] = externals;
    return (G, bound) => { const { maxTurns } = G; ${views.join('\n')}\n${texts.join('\n')}\nreturn ${name}; };`;
  const link = new Function('U', 'NanBits', 'externals', body)(Indeterminate, NanBits, unit.externals.keys());
  return { source, entry, sites: unit.sites, variables: unit.variables, privates, canStop, link };
}
