// Checks a function's statements.
import type { ConstElem, ExpressionElem, LetElem, Statement as Node, OverrideElem, VarElem } from 'wesl/core';
import { binary, type Scope, spanOf } from './expressions.js';
import type { Constant, Expression, NamedValue, Statement, Variable } from './program.js';
import { type Span, WgslError } from './source.js';
import { numeric, type Type, VOID } from './types.js';
import { checkHeld, coerce, concrete, isConstant, literal } from './values.js';

type ValueDeclaration = Pick<ConstElem | LetElem | VarElem | OverrideElem, 'name' | 'init'>;

export function nameIn({ name }: ValueDeclaration): string {
  return name.decl.ident.originalName;
}

/** A declaration's type and its initial value. Only a `const` stays abstract. */
export function declared(
  scope: Scope,
  { name, init }: ValueDeclaration,
  settle = concrete,
): { type: Type; initial: Expression | undefined } {
  const [type, value] = [name.typeRef && scope.type(name.typeRef), init && scope.value(init)];
  const initial = value && (type ? coerce(value, type) : settle(value));
  if (!initial && !type) throw new WgslError('this needs a type or a value', name);
  return { type: type ?? (initial as Expression).type, initial };
}

export function constantOf(scope: Scope, node: ConstElem): Constant {
  const { initial } = declared(scope, node, (value) => value);
  if (!initial || !isConstant(initial)) throw new WgslError('a const needs a constant value', node);
  return initial;
}

export function checkAssertion(scope: Scope, expression: ExpressionElem): void {
  if (!scope.count(expression)) throw new WgslError('this const_assert fails', expression);
}

export function checkBody(scope: Scope, nodes: readonly Node[]): Statement[] {
  return nodes.flatMap((node) => checkStatement(scope, node) ?? []);
}

function conditionOf(scope: Scope, node: ExpressionElem): Expression {
  return coerce(scope.value(node), numeric('bool'));
}

function breakIf(scope: Scope, node: ExpressionElem, when: boolean): Statement {
  const span = spanOf(node);
  const leave: Statement[] = [{ kind: 'break', span }];
  const [body, otherwise] = when ? [leave, []] : [[], leave];
  return { kind: 'if', condition: conditionOf(scope, node), body, otherwise, span };
}

function assignment(target: Expression, operator: string, operand: Expression, span: Span): Statement {
  let root = target;
  while ('base' in root && root.kind !== 'dereference') root = root.base;
  if (!target.isReference || (root.kind === 'variable' && !root.variable.isWritable))
    throw new WgslError('this cannot be assigned to', target.span);
  const current: Expression = { kind: 'current', type: target.type, span: target.span };
  const value = operator ? binary(operator, current, operand, span) : operand;
  return { kind: 'assign', target, value: coerce(value, target.type), span };
}

function checkLoop(scope: Scope, node: Node & { kind: 'for' | 'while' | 'loop' }): Statement {
  const own = scope.inner();
  // A finding points at the header, and not at the whole body.
  const span = { start: node.start, end: node.body.start };
  if (node.kind === 'loop') {
    const body = checkBody(own, node.body.body);
    return { kind: 'loop', body, continuing: checkBody(own.inner(), node.continuing?.body.body ?? []), span };
  }
  const before = checkBody(own, node.kind === 'for' && node.init ? [node.init] : []);
  const test = node.condition ? [breakIf(own, node.condition, false)] : [];
  const body = [...test, ...checkBody(own.inner(), node.body.body)];
  const continuing = checkBody(own, node.kind === 'for' && node.update ? [node.update] : []);
  return { kind: 'block', body: [...before, { kind: 'loop', body, continuing, span }], span };
}

function checkStatement(scope: Scope, node: Node): Statement | undefined {
  const span = spanOf(node);
  const nested = (body: readonly Node[]): Statement[] => checkBody(scope.inner(), body);
  switch (node.kind) {
    case 'const':
      scope.declare(nameIn(node), constantOf(scope, node));
      return undefined;
    case 'assert':
      checkAssertion(scope, node.expression);
      return undefined;
    case 'let': {
      const { type, initial } = declared(scope, node);
      if (!initial) throw new WgslError('a let needs a value', span);
      const value: NamedValue = { kind: 'named', name: nameIn(node), type };
      scope.declare(value.name, value);
      return { kind: 'let', value, initial, span };
    }
    case 'var': {
      const [name, { type, initial }] = [nameIn(node), declared(scope, node)];
      checkHeld(type, span);
      const variable: Variable = {
        kind: 'variable',
        name,
        type,
        space: 'function',
        isWritable: true,
        isAddressed: false,
        span,
      };
      scope.declare(name, variable);
      return { kind: 'var', variable, initial, span };
    }
    case 'assign':
      if (node.lhs.kind === 'phony')
        return { kind: 'evaluate', expression: concrete(scope.value(node.rhs)), span };
      return assignment(scope.expression(node.lhs), node.op.value.slice(0, -1), scope.value(node.rhs), span);
    case 'increment':
    case 'decrement':
      return assignment(
        scope.expression(node.target),
        node.kind === 'increment' ? '+' : '-',
        literal('1', span),
        span,
      );
    case 'call':
      return { kind: 'evaluate', expression: scope.value(node.call), span };
    case 'block':
      return { kind: 'block', body: nested(node.body), span };
    case 'if': {
      const [condition, body] = [conditionOf(scope, node.condition), nested(node.body.body)];
      return { kind: 'if', condition, body, otherwise: nested(node.else ? [node.else] : []), span };
    }
    case 'switch': {
      const clauses = node.clauses.map(({ selectors, body }) => ({
        selectors: selectors.map((own) => (own === 'default' ? own : scope.count(own))),
        body: nested(body.body),
      }));
      const selector = scope.value(node.selector);
      return {
        kind: 'switch',
        selector: isConstant(selector) ? selector : concrete(selector),
        clauses,
        span,
      };
    }
    case 'for':
    case 'while':
    case 'loop':
      return checkLoop(scope, node);
    case 'break':
      return node.condition ? breakIf(scope, node.condition, true) : { kind: 'break', span };
    case 'continue':
      return { kind: 'continue', span };
    case 'return':
      return {
        kind: 'return',
        value: node.value && coerce(scope.value(node.value), scope.owner?.result ?? VOID),
        span,
      };
    case 'discard':
      throw new WgslError('discard cannot be used in a compute stage', span);
    // A loop checks its own `continuing`.
    case 'continuing':
    case 'empty':
      return undefined;
  }
}
