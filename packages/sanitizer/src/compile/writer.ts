// Writes JavaScript a scalar at a time. In that code G is the workgroup, I the invocation, and U the class Indeterminate.
import { TrefoilError } from '@trefoil/core';
import { type Machine, type Scalar, type ScalarKind, scalarOperation, type Variable } from '@trefoil/wgsl';
import { SITE_BITS, type Site } from './kernel.js';

/** What all the functions of a kernel share. */
export class Unit {
  readonly sites: Site[] = [];
  readonly externals = new Map<unknown, string>();
  readonly variables: Variable[] = [];
  readonly privateOffsets = new Map<Variable, number>();
  readonly source: string;
  /** Whether a value can be `Indeterminate`. Testing for that slows all arithmetic. */
  readonly hasShuffles: boolean;
  readonly hasSubgroups: boolean;
  readonly readsZeroOutside: boolean;
  #names = 0;

  constructor(source: string, builtins: ReadonlySet<string>, readsZeroOutside: boolean) {
    this.source = source;
    this.hasShuffles = [...builtins].some((name) => /^(subgroup(Shuffle|Broadcast$)|quad)/.test(name));
    this.hasSubgroups = [...builtins].some((name) => /^(subgroup|quad)/.test(name));
    this.readsZeroOutside = readsZeroOutside;
  }

  /** No name of the shader's reaches the code. */
  name(letter: string): string {
    return `${letter}${this.#names++}`;
  }

  site(site: Site): number {
    if (this.sites.length >= 2 ** SITE_BITS)
      throw new TrefoilError(
        'limit-exceeded',
        `the sanitizer takes shaders of up to ${2 ** SITE_BITS} accesses`,
      );
    return this.sites.push(site) - 1;
  }

  /** The code's name for a function or an object. */
  external(value: unknown): string {
    if (!this.externals.has(value)) this.externals.set(value, this.name('x'));
    return this.externals.get(value) as string;
  }

  /** The code's name for a variable's memory, texture or sampler. */
  bound(variable: Variable): string {
    if (!this.variables.includes(variable)) this.variables.push(variable);
    return `m${this.variables.indexOf(variable)}`;
  }
}

type Template = (...args: string[]) => string;

const infix = (operators: string, around: (code: string) => string): Record<string, Template> =>
  Object.fromEntries(operators.split(' ').map((sign) => [sign, (a, b) => around(`${a} ${sign} ${b}`)]));

const COMMON: Record<string, Template> = {
  ...infix('< <= > >=', (code) => `${code} ? 1 : 0`),
  '==': (a, b) => `+${a} === +${b} ? 1 : 0`,
  '!=': (a, b) => `+${a} !== +${b} ? 1 : 0`,
  select: (a, b, condition) => `${condition} ? ${b} : ${a}`,
};

const integerTemplates = (wrap: string, shift: string): Record<string, Template> => ({
  ...COMMON,
  ...infix('+ - & | ^ <<', (code) => `(${code}) ${wrap}`),
  '*': (a, b) => `imul(${a}, ${b}) ${wrap}`,
  '/': (a, b) => `${b} === 0 ? ${a} : (${a} / ${b}) ${wrap}`,
  '%': (a, b) => `${b} === 0 ? 0 : (${a} % ${b}) ${wrap}`,
  '>>': (a, b) => `${a} ${shift} ${b}`,
  i32: (a) => `${a} | 0`,
  u32: (a) => `${a} >>> 0`,
});

/** The commonest of `scalarOperation`, which are several times quicker than a call. */
const INLINE: Partial<Record<ScalarKind, Record<string, Template | undefined>>> = {
  bool: { ...COMMON, '!': (a) => `${a} ^ 1` },
  i32: integerTemplates('| 0', '>>'),
  u32: integerTemplates('>>> 0', '>>>'),
  f32: { ...COMMON, ...infix('+ - * /', (code) => `fround(${code})`) },
};

export const isLiteral = (code: string): boolean => /^[\d(]|^(NaN|Infinity)$/.test(code);

/** The body of one function. */
export class Writer implements Machine<string> {
  readonly unit: Unit;
  readonly lines: string[] = [];
  /** How many places have been written at which the invocation may stop. */
  stops = 0;
  /** For each loop around this point, two numbers say where an invocation is. See `mark`. */
  loopDepth = 0;
  /** A function without effects is left by this, given an indeterminate value that it cannot do without. */
  giveUp: ((value: string) => string) | undefined;
  #declared: string[] = [];

  constructor(unit: Unit) {
    this.unit = unit;
  }

  emit(line: string): void {
    this.lines.push(line);
  }

  temporary(code: string): string {
    const name = this.unit.name('t');
    this.emit(`let ${name} = ${code};`);
    return name;
  }

  /** A name that lasts to the end of the enclosing `scope`. Temporaries end with their statement, so that a stop has less to save. */
  local(code: string): string {
    const name = this.unit.name('v');
    this.#declared.push(name);
    this.emit(`${name} = ${code};`);
    return name;
  }

  scope(head: string, write: () => void): void {
    const [outer, first] = [this.#declared, this.lines.push('') - 1];
    this.#declared = [];
    write();
    this.lines[first] = `${head} {${this.#declared.length > 0 ? ` let ${this.#declared.join(', ')};` : ''}`;
    this.#declared = outer;
    this.emit('}');
  }

  stopAt(site: number, condition = 'true'): void {
    this.stops++;
    this.emit(`if (${condition}) yield ${site};`);
  }

  /**
   * Notes the invocation's place in its path: the calls and loops that it is in, with the turn of each loop. Lanes with
   * equal paths have converged, and the least path comes first in the program. Gives the path's length.
   */
  mark(): string {
    this.emit(`I.path[depth + ${2 * this.loopDepth}] = ${this.lines.length};`);
    return `depth + ${2 * this.loopDepth + 1}`;
  }

  literal(value: Scalar): string {
    if (typeof value === 'object') return this.unit.external(value);
    if (Object.is(value, -0)) return '(-0)';
    return value < 0 ? `(${value})` : String(value);
  }

  apply(name: string, kind: ScalarKind, ...args: string[]): string {
    const operation = scalarOperation(name, kind);
    if (!operation) throw new TrefoilError('invalid-file', `there is no ${name} on ${kind}`);
    let code = INLINE[kind]?.[name]?.(...args) ?? `${this.unit.external(operation)}(${args.join(', ')})`;
    if (!this.unit.hasShuffles) return this.temporary(code);
    // One operand may settle the result, as where a value is masked.
    const settling = name === '*' || name === '&' ? 0 : name === '|' && kind === 'bool' ? 1 : undefined;
    for (const [i, arg] of args.entries()) {
      if (isLiteral(arg) || (name === 'select' && i < 2)) continue;
      const result = settling === undefined ? arg : `(${args[1 - i]} === ${settling} ? ${settling} : ${arg})`;
      code = `${arg} instanceof U ? ${result} : ${code}`;
    }
    return this.temporary(code);
  }

  /** A value that is about to have an effect. */
  used(value: string, span: Site['span'], how: string): string {
    if (!this.unit.hasShuffles || isLiteral(value)) return value;
    if (this.giveUp) {
      this.emit(`if (${value} instanceof U) return ${this.giveUp(value)};`);
      return value;
    }
    const site = this.unit.site({ kind: 'use', span, name: how });
    return this.temporary(`${value} instanceof U ? G.use(I, ${site}, ${value}) : ${value}`);
  }
}
