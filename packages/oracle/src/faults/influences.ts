// Which of the things that a host gives can steer each place in a shader. It follows values and branches, and errs towards more.
import {
  type EntryPoint,
  type Expression,
  isResource,
  rootOf,
  type ShaderFunction,
  type Statement,
  type Variable,
} from '@trefoil/wgsl';

/** As a `Given` is named. That of a struct stands for all its members. */
type Names = ReadonlySet<string>;

export interface Influence {
  /** What decides the index, address or lane that is used there, or when a loop ends. */
  operands: Names;
  /** What decides whether it is reached: by a branch, and by how long a loop around it goes on. */
  guards: Names;
  loops: Names;
}

/** What decides whether a statement jumps: within its loop, or out of its function. */
interface Jumps {
  within: Names;
  out: Names;
}

const NONE: Names = new Set();
const NO_JUMPS: Jumps = { within: NONE, out: NONE };
const GRID_VALUE = /^(global_invocation|workgroup)_(id|index)$|^num_workgroups$/;

const union = (...sets: Names[]): Names => new Set(sets.flatMap((own) => [...own]));
const without = (all: Names, others: Names): Names => new Set([...all].filter((own) => !others.has(own)));
/** Among the guards, those that only keep a loop going have this in front. */
const LOOP = '~';
const plain = (guards: Names): Names => new Set([...guards].map((own) => own.replace(LOOP, '')));
const either = (all: Jumps[]): Jumps => ({
  within: union(...all.map(({ within }) => within)),
  out: union(...all.map(({ out }) => out)),
});

/** The members up to the first index, as in `.lights`. */
function pathOf(reference: Expression): { path: string; isClosed: boolean } {
  if (!('base' in reference)) return { path: '', isClosed: reference.kind !== 'variable' };
  const { base } = reference;
  const { path, isClosed } = pathOf(base);
  if (isClosed || reference.kind !== 'member' || base.type.kind !== 'struct')
    return { path, isClosed: isClosed || reference.kind === 'index' };
  return { path: `${path}.${base.type.members[reference.member].name}`, isClosed };
}

export class Influences {
  /** The bindings whose length the shader asks for. */
  readonly measured: Set<string> = new Set();
  readonly #entry: EntryPoint;
  readonly #grid: Names;
  /** By variable or named value; by function, for its result; and by loop, for its end. */
  readonly #values = new Map<object, Set<string>>();
  /** Where each variable is declared, and each function is called. */
  readonly #guards = new Map<object, Set<string>>();
  readonly #pointees = new Map<object, Set<Variable>>();
  readonly #sites = new Map<number, Influence>();
  readonly #functions: Set<ShaderFunction>;
  #function: ShaderFunction;
  #hasGrown = true;

  constructor(entry: EntryPoint) {
    [this.#entry, this.#function, this.#functions] = [entry, entry, new Set([entry])];
    this.#grid = new Set([`workgroups(${entry.name})`]);
    while (this.#hasGrown) {
      this.#hasGrown = false;
      for (const own of this.#functions) {
        this.#function = own;
        this.#block(own.body, this.#guards.get(own) ?? NONE);
      }
    }
  }

  /** Of the code that starts at this offset. */
  at(offset: number): Influence {
    return this.#sites.get(offset) ?? { operands: NONE, guards: NONE, loops: NONE };
  }

  #add<Item>(sets: Map<object, Set<Item>>, key: object, items: Iterable<Item>): void {
    const set = sets.get(key) ?? new Set();
    const { size } = set;
    for (const item of items) set.add(item);
    sets.set(key, set);
    this.#hasGrown ||= set.size > size;
  }

  #note({ span }: Expression | Statement, operands: Names, guards: Names): Names {
    const known = this.at(span.start);
    const branches = new Set([...guards].filter((own) => !own.startsWith(LOOP)));
    this.#sites.set(span.start, {
      operands: union(known.operands, operands),
      guards: union(known.guards, branches),
      loops: union(known.loops, plain(without(guards, branches))),
    });
    return operands;
  }

  #pointeesOf(reference: Expression): Variable[] {
    const root = rootOf(reference);
    if (root.kind === 'variable') return [root.variable];
    return root.kind === 'named' ? [...(this.#pointees.get(root.value) ?? [])] : [];
  }

  #contentsOf(reference: Expression): Names {
    const { path } = pathOf(reference);
    return new Set(
      this.#pointeesOf(reference).flatMap((own) => [
        ...(this.#values.get(own) ?? []),
        ...(isResource(own) ? [own.name + path] : []),
      ]),
    );
  }

  /** A branch counts towards a value only if it was taken since that came to be. */
  #store(holder: object, value: Names, guards: Names): void {
    this.#add(
      this.#values,
      holder,
      union(value, without(plain(guards), plain(this.#guards.get(holder) ?? NONE))),
    );
  }

  #bind(name: object, value: Expression, guards: Names): void {
    this.#add(this.#values, name, this.#expression(value, guards));
    if (['pointer', 'texture'].includes(value.type.kind))
      this.#add(this.#pointees, name, this.#pointeesOf(value));
  }

  /** Of a reference or a pointer, what decides where it points. */
  #expression(node: Expression, guards: Names): Names {
    const of = (own: Expression): Names => this.#expression(own, guards);
    const root = node.kind === 'member' ? node.base : node;
    if (root.kind === 'named' && this.#entry.parameters.includes(root.value)) {
      const { builtins = [] } = root.value;
      const read = node.kind === 'member' ? [builtins[node.member]] : builtins;
      return read.some((own = '') => GRID_VALUE.test(own)) ? this.#grid : NONE;
    }
    switch (node.kind) {
      case 'named':
        return this.#values.get(node.value) ?? NONE;
      case 'load':
        return union(this.#note(node, of(node.base), guards), this.#contentsOf(node.base));
      case 'index':
        return union(of(node.base), this.#note(node, of(node.index), guards));
      case 'logical': {
        const left = of(node.left);
        return union(left, this.#expression(node.right, union(guards, left)));
      }
      case 'operation':
        return union(...node.args.map(of));
      case 'builtin':
        return this.#builtin(node, node.args.map(of), guards);
      case 'call':
        for (const [i, arg] of node.args.entries()) this.#bind(node.callee.parameters[i], arg, guards);
        this.#add(this.#guards, node.callee, guards);
        this.#functions.add(node.callee);
        return this.#values.get(node.callee) ?? NONE;
      default:
        return 'base' in node ? of(node.base) : NONE;
    }
  }

  #builtin(node: Expression & { kind: 'builtin' }, values: Names[], guards: Names): Names {
    const { name, args } = node;
    const memory = args.find(({ type }) => type.kind === 'pointer' || type.kind === 'texture');
    const [first = NONE, ...others] = values;
    const isTexture = memory?.type.kind === 'texture';
    const operands =
      memory && !isTexture ? [first] : others.slice(0, name === 'textureStore' ? -1 : undefined);
    this.#note(node, union(...operands), guards);
    if (!memory) return union(...values);
    const variables = this.#pointeesOf(memory);
    if (name === 'arrayLength') for (const own of variables) this.measured.add(own.name);
    if (name === 'arrayLength' || /^texture(Dimensions|Num)/.test(name))
      return new Set(variables.map((own) => `${isTexture ? 'size' : 'length'}(${own.name})`));
    if (name.startsWith('atomic') || name === 'textureStore')
      for (const own of variables) this.#store(own, union(...others), guards);
    return union(...values, this.#contentsOf(memory));
  }

  #block(body: readonly Statement[], guards: Names): Jumps {
    let jumps = NO_JUMPS;
    for (const node of body)
      jumps = either([jumps, this.#statement(node, union(guards, jumps.within, jumps.out))]);
    return jumps;
  }

  #statement(node: Statement, guards: Names): Jumps {
    const of = (own: Expression | undefined): Names => (own ? this.#expression(own, guards) : NONE);
    const branch = (by: Expression, bodies: Statement[][]): Jumps => {
      const inner = union(guards, of(by));
      return either(bodies.map((body) => this.#block(body, inner)));
    };
    switch (node.kind) {
      case 'let':
        this.#bind(node.value, node.initial, guards);
        return NO_JUMPS;
      case 'var':
        this.#add(this.#guards, node.variable, guards);
        this.#add(this.#values, node.variable, of(node.initial));
        return NO_JUMPS;
      case 'assign': {
        const value = union(this.#note(node.target, of(node.target), guards), of(node.value));
        for (const own of this.#pointeesOf(node.target)) this.#store(own, value, guards);
        return NO_JUMPS;
      }
      case 'evaluate':
        of(node.expression);
        return NO_JUMPS;
      case 'block':
        return this.#block(node.body, guards);
      case 'if':
        return branch(node.condition, [node.body, node.otherwise]);
      case 'switch':
        return branch(
          node.selector,
          node.clauses.map(({ body }) => body),
        );
      case 'loop': {
        const inner = union(guards, this.#values.get(node) ?? NONE);
        const { within, out } = this.#block([...node.body, ...node.continuing], inner);
        this.#add(this.#values, node, union(within, out));
        this.#note(node, without(plain(union(within, out)), plain(guards)), guards);
        return { within: NONE, out };
      }
      case 'return':
        this.#store(this.#function, of(node.value), guards);
        return { within: NONE, out: guards };
      case 'break':
        return { within: new Set([...plain(guards)].map((own) => LOOP + own)), out: NONE };
      default:
        return { within: guards, out: NONE };
    }
  }
}
