// Statements, with what it takes to tell that a loop will not end.
import {
  type Expression,
  type NumericType,
  nodesIn,
  numeric,
  rootOf,
  type ShaderFunction,
  type Statement,
  scalarCountOf,
  type Variable,
} from '@trefoil/wgsl';
import { WATCHED_TURNS } from '../run/loops.js';
import { type Expressions, returned } from './expressions.js';
import {
  elementAt,
  fieldsOf,
  isSmall,
  listAt,
  load,
  newList,
  type Place,
  store,
  withFields,
} from './places.js';
import { isLiteral, type Writer } from './writer.js';

type Of<Kind> = Statement & { kind: Kind };

function assignedBy(node: Statement | Expression): Variable | undefined {
  const root = node.kind === 'assign' ? rootOf(node.target) : undefined;
  return root?.kind === 'variable' ? root.variable : undefined;
}

/** The variables that a loop changes and that matter to it. A counter that feeds only itself does not. */
function loopState({ body, continuing }: Of<'loop'>): Variable[] {
  const nodes = nodesIn([...body, ...continuing]);
  const mentions = new Map<Variable, number>();
  const count = (among: typeof nodes, step: number, only?: Variable): void => {
    for (const node of among)
      if (node.kind === 'variable' && (only ?? node.variable) === node.variable)
        mentions.set(node.variable, (mentions.get(node.variable) ?? 0) + step);
  };
  count(nodes, 1);
  for (const node of nodes) {
    const within = assignedBy(node) ? nodesIn([node]) : [];
    if (!within.some(({ kind }) => kind === 'call' || kind === 'builtin'))
      count(within, -1, assignedBy(node));
  }
  return [...new Set(nodes.map(assignedBy))].filter(
    (own): own is Variable => !!own && mentions.get(own) !== 0,
  );
}

function usesAtomics(loop: Statement): boolean {
  const names = nodesIn([loop]).flatMap((node) =>
    node.kind === 'call' ? [...node.callee.builtins] : node.kind === 'builtin' ? node.name : [],
  );
  return names.some((name) => name.startsWith('atomic'));
}

export function isPure({ parameters, variables, builtins }: ShaderFunction): boolean {
  return (
    builtins.size === 0 &&
    ![...variables].some((own) => own.isWritable) &&
    !parameters.some(({ type }) => type.kind === 'pointer')
  );
}

export class Statements {
  readonly #writer: Writer;
  readonly #expressions: Expressions;
  #breakTo = '';
  #continueTo = '';

  constructor(writer: Writer, expressions: Expressions) {
    this.#writer = writer;
    this.#expressions = expressions;
  }

  block(head: string, body: readonly Statement[]): void {
    this.#withLocals(() => this.#writer.scope(head, () => this.#all(body)));
  }

  #withLocals(write: () => void): void {
    const { locals } = this.#expressions;
    const outer = locals.size;
    write();
    for (const inner of [...locals.keys()].slice(outer)) locals.delete(inner);
  }

  #all(body: readonly Statement[]): void {
    for (const statement of body) {
      this.#writer.emit('{');
      this.#statement(statement);
      this.#writer.emit('}');
    }
  }

  #statement(node: Statement): void {
    const [writer, expressions] = [this.#writer, this.#expressions];
    if (node.kind === 'let') {
      const value = expressions.value(node.initial);
      expressions.locals.set(
        node.value,
        withFields(
          value,
          fieldsOf(value).map((own) => (isLiteral(own) ? own : writer.local(own))),
        ),
      );
    } else if (node.kind === 'var') this.#declare(node);
    else if (node.kind === 'assign') this.#assign(node);
    else if (node.kind === 'evaluate') expressions.value(node.expression, false);
    else if (node.kind === 'block') this.block('', node.body);
    else if (node.kind === 'if') this.#if(node);
    else if (node.kind === 'switch') this.#switch(node);
    else if (node.kind === 'loop') this.#loop(node);
    else if (node.kind === 'return')
      writer.emit(`return ${node.value ? returned(expressions.value(node.value), node.value.type) : ''};`);
    else writer.emit(`break ${node.kind === 'break' ? this.#breakTo : this.#continueTo};`);
  }

  #declare({ variable, initial, span }: Of<'var'>): void {
    const [writer, { type }, value] = [this.#writer, variable, initial && this.#expressions.value(initial)];
    if (variable.isAddressed || !isSmall(type)) {
      const place = listAt(writer.local(newList(writer, type).list));
      if (value) store(writer, place, type, value, span);
      this.#expressions.locals.set(variable, place);
    } else {
      const scalars: string[] = (value as string[] | undefined) ?? new Array(scalarCountOf(type)).fill('0');
      this.#expressions.locals.set(variable, {
        kind: 'registers',
        names: scalars.map((own) => writer.local(own)),
      });
    }
  }

  #assign({ target, value }: Of<'assign'>): void {
    const [writer, expressions, { type, span }] = [this.#writer, this.#expressions, target];
    const whole = expressions.value(target.kind === 'swizzle' ? target.base : target) as Place;
    if (target.kind !== 'swizzle') {
      expressions.current = () => load(writer, whole, type, span);
      store(writer, whole, type, expressions.value(value), span);
      return;
    }
    const vector = target.base.type as NumericType;
    const [parts, scalar] = [
      target.components.map((own) => elementAt(writer, whole, vector, String(own))),
      numeric(vector.scalar),
    ];
    expressions.current = () => parts.flatMap((part) => load(writer, part, scalar, span) as string[]);
    for (const [i, own] of expressions.scalars(value).entries()) store(writer, parts[i], scalar, [own], span);
  }

  #registersOf(variables: readonly (Variable | undefined)[]): string[] {
    const places = variables.map((own) => own && (this.#expressions.locals.get(own) as Place | undefined));
    return places.flatMap((place) => (place?.kind === 'registers' ? place.names : []));
  }

  /** A branch that only sets registers is a `select` in all but name: on an indeterminate condition, they become so too. */
  #if({ condition, body, otherwise }: Of<'if'>): void {
    const writer = this.#writer;
    const [value] = this.#expressions.scalars(condition);
    const nodes = writer.unit.hasShuffles ? nodesIn([...body, ...otherwise]) : [];
    const hasEffects = nodes.some((node) => {
      if (node.kind === 'call') return !isPure(node.callee);
      if (node.kind !== 'assign') return ['builtin', 'break', 'continue', 'return'].includes(node.kind);
      const variable = assignedBy(node);
      return !variable || variable.isAddressed || !isSmall(variable.type);
    });
    if (writer.unit.hasShuffles && !hasEffects) {
      const registers = this.#registersOf([...new Set(nodes.map(assignedBy))]);
      this.block(`if (${value} instanceof U) ${[...registers, value].join(' = ')}; else if (${value})`, body);
    } else {
      this.block(`if (${writer.used(value, condition.span, 'used as a condition')})`, body);
    }
    if (otherwise.length > 0) this.block('else', otherwise);
  }

  #switch({ selector, clauses }: Of<'switch'>): void {
    const [writer, outer] = [this.#writer, this.#breakTo];
    const value = writer.used(this.#expressions.scalars(selector)[0], selector.span, 'used as a condition');
    this.#breakTo = writer.unit.name('s');
    writer.scope(`${this.#breakTo}: switch (${value})`, () => {
      for (const { selectors, body } of clauses) {
        this.block(selectors.map((own) => (own === 'default' ? 'default:' : `case ${own}:`)).join(' '), body);
        writer.emit('break;');
      }
    });
    this.#breakTo = outer;
  }

  #loop(node: Of<'loop'>): void {
    const [writer, { unit, stops }, outer] = [this.#writer, this.#writer, [this.#breakTo, this.#continueTo]];
    const site = unit.site({ kind: 'loop', span: node.span });
    const registers = this.#registersOf(loopState(node));
    const lists = [...this.#expressions.locals.values()].flatMap((own) => ('list' in own ? own.list : []));
    const [turn, start] = [writer.temporary('0'), writer.temporary('G.turns')];
    const counter = unit.hasSubgroups ? `I.path[${writer.mark()}]` : undefined;
    [this.#breakTo, this.#continueTo] = [unit.name('l'), unit.name('c')];
    writer.loopDepth++;
    this.#withLocals(() =>
      writer.scope(`${this.#breakTo}: for (;;)`, () => {
        if (counter) writer.emit(`${counter} = ${turn};`);
        writer.emit(`${this.#continueTo}: {`);
        this.#all(node.body);
        writer.emit('}');
        this.#all(node.continuing);
        writer.emit(`if (++G.turns - ${start} > maxTurns) G.outrun(I, ${site});`);
        const repeats = `(++${turn} & 255) >= ${256 - WATCHED_TURNS} && G.repeats(I, ${site}, ${turn}, [${registers}], [${lists}])`;
        // Only a loop that can hear from others is worth waiting in.
        if (writer.stops > stops || usesAtomics(node)) writer.stopAt(site, repeats);
        else writer.emit(`if (${repeats}) G.spin(I, ${site});`);
      }),
    );
    writer.loopDepth--;
    [this.#breakTo, this.#continueTo] = outer;
  }
}
