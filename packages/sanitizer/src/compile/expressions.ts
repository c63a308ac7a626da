// Expressions, in the order in which WGSL evaluates them.
import {
  type ArrayType,
  compute,
  type Expression,
  lengthOf,
  type NamedValue,
  type NumericType,
  rootOf,
  type ShaderFunction,
  type StructType,
  scalarCountOf,
  type Type,
  type Variable,
} from '@trefoil/wgsl';
import { builtin } from './builtins.js';
import {
  elementAt,
  fieldsOf,
  isSmall,
  lengthAt,
  listAt,
  load,
  memberAt,
  newList,
  type Place,
  store,
  type Value,
} from './places.js';
import { isLiteral, type Writer } from './writer.js';

/** Gives a function's name in the code. It is compiled once for each choice of variables that its pointers lead to. */
export type Callees = (callee: ShaderFunction, args: Value[]) => { name: string; canStop: boolean };

export class Expressions {
  /** Parameters, `let`s and function-scope variables. */
  readonly locals = new Map<NamedValue | Variable, Value>();
  /** Loads the target of the assignment that is being written. */
  current: () => Value = () => [];
  readonly #writer: Writer;
  readonly #callees: Callees;

  constructor(writer: Writer, callees: Callees) {
    this.#writer = writer;
    this.#callees = callees;
  }

  scalars(node: Expression): string[] {
    return this.value(node) as string[];
  }

  /** For a reference, its place. */
  value(node: Expression, isUsed = true): Value {
    const writer = this.#writer;
    switch (node.kind) {
      case 'constant':
        return isSmall(node.type)
          ? node.scalars.map((own) => writer.literal(own))
          : listAt(writer.unit.external(node.scalars));
      case 'named':
        return this.locals.get(node.value) as Value;
      case 'variable':
        return this.locals.get(node.variable) ?? this.#global(node.variable);
      case 'address':
      case 'dereference':
        return this.value(node.base);
      case 'load':
        return load(writer, this.value(node.base) as Place, node.type, node.span);
      case 'current':
        return this.current();
      case 'member':
      case 'index':
        return this.#part(node);
      case 'swizzle': {
        const whole = this.scalars(node.base);
        return node.components.map((component) => whole[component]);
      }
      case 'logical':
        return this.#logical(node);
      case 'operation':
        return isSmall(node.type)
          ? compute(
              writer,
              node,
              node.args.map((arg) => this.scalars(arg)),
            )
          : this.#construct(node);
      case 'builtin':
        return builtin(
          writer,
          node,
          node.args.map((arg) => this.value(arg)),
          isUsed,
        );
      case 'call':
        return this.#call(node);
    }
  }

  #global(variable: Variable): Value {
    const { unit } = this.#writer;
    if (variable.space === 'private') return listAt('I.privates', unit.privateOffsets.get(variable));
    return variable.space === 'handle'
      ? [unit.bound(variable)]
      : { kind: 'memory', variable, offset: '0', outside: '0' };
  }

  #part(node: Expression & { kind: 'member' | 'index' }): Value {
    const base = this.value(node.base);
    const whole: Place = Array.isArray(base) ? { kind: 'registers', names: base } : base;
    const part =
      node.kind === 'index'
        ? this.#element(whole, node)
        : memberAt(this.#writer, whole, node.base.type as StructType, node.member);
    if (node.isReference || !isSmall(node.type)) return part;
    return part.kind === 'registers' ? part.names : load(this.#writer, part, node.type, node.span);
  }

  #element(whole: Place, { base, index: indexNode, span }: Expression & { kind: 'index' }): Place {
    const [writer, type] = [this.#writer, base.type as ArrayType | NumericType];
    const given = writer.used(this.scalars(indexNode)[0], span, 'used as an index');
    if (isLiteral(given) && Number(given) < (lengthOf(type) ?? 0))
      return elementAt(writer, whole, type, given);
    const place = whole.kind === 'registers' ? listAt(writer.temporary(`[${whole.names}]`)) : whole;
    const [index, outside, length] = [
      writer.temporary(given),
      writer.temporary(place.outside),
      lengthAt(writer, place, type),
    ];
    const root = rootOf(base);
    const variable =
      place.kind === 'memory' ? place.variable : root.kind === 'variable' ? root.variable : undefined;
    const site = writer.unit.site({
      kind: 'index',
      span,
      variable,
      name: writer.unit.source.slice(base.span.start, base.span.end),
    });
    writer.emit(`if (${index} < 0 || ${index} >= ${length}) {
      ${outside} = G.outside(I, ${site}, ${index}, ${length}); ${index} = ${index} < 0 ? 0 : ${length} - 1; }`);
    return elementAt(writer, { ...place, outside }, type, index);
  }

  #logical({ operator, left, right }: Expression & { kind: 'logical' }): Value {
    const writer = this.#writer;
    const result = writer.temporary(this.scalars(left)[0]);
    writer.scope(`if (${result} !== ${operator === '&&' ? 0 : 1})`, () => {
      const [second] = this.scalars(right);
      writer.emit(
        `${result} = ${writer.unit.hasShuffles ? writer.apply(operator[0], 'bool', result, second) : second};`,
      );
    });
    return [result];
  }

  /** Of a large array or struct. */
  #construct({ type, args }: Expression & { kind: 'operation' }): Value {
    const list = newList(this.#writer, type);
    let offset = 0;
    for (const arg of args) {
      store(this.#writer, listAt(list.list, offset), arg.type, this.value(arg), arg.span);
      offset += scalarCountOf(arg.type);
    }
    return list;
  }

  #call({ callee, args: nodes, type, span }: Expression & { kind: 'call' }): Value {
    const [writer, args] = [this.#writer, nodes.map((arg) => this.value(arg))];
    const { name, canStop } = this.#callees(callee, args);
    const depth = writer.unit.hasSubgroups ? writer.mark() : '0';
    if (canStop) writer.stops++;
    const result = writer.temporary(
      `${canStop ? 'yield* ' : ''}${name}(${['I', depth, ...args.flatMap(fieldsOf)]})`,
    );
    if (scalarCountOf(type) <= 1) return [result];
    return isSmall(type) ? load(writer, listAt(result), type, span) : listAt(result);
  }
}

/** The code of a function's result: one scalar, or a list. */
export function returned(value: Value, type: Type): string {
  if (Array.isArray(value)) return value.length === 1 ? value[0] : `[${value}]`;
  const { list, offset } = value as Place & { kind: 'list' };
  return `${list}.slice(${offset}, ${offset} + ${scalarCountOf(type)})`;
}
