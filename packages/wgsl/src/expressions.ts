// Checks expressions and types, in a scope.
import type { ExpressionElem, FunctionCallExpression, RefIdentElem, TypeRefElem } from 'wesl/core';
import { applyBuiltin } from './builtins.js';
import { applyOverload, bitcast, construct, noOverload } from './overloads.js';
import type { Constant, Expression, NamedValue, ShaderFunction, Variable } from './program.js';
import { type Span, WgslError } from './source.js';
import { foldBinary } from './syntax.js';
import { predeclaredType, shapeOf, type Template } from './type-names.js';
import {
  elementOf,
  isNumeric,
  lengthOf,
  nameOf,
  numeric,
  scalarCountOf,
  scalarsBefore,
  type Type,
} from './types.js';
import { coerce, commonKind, concrete, convert, isConstant, kindOf, literal, operation } from './values.js';

export type Declaration = Variable | NamedValue | Constant | ShaderFunction | { kind: 'type'; type: Type };

export function spanOf({ start, end }: Span): Span {
  return { start, end };
}

function identifierOf(node: RefIdentElem | TypeRefElem): string {
  return (node.kind === 'ref' ? node.ident : node.name).originalName;
}

function markAddressed(reference: Expression): void {
  if (reference.kind === 'variable') reference.variable.isAddressed = true;
  else if ('base' in reference) markAddressed(reference.base);
}

export function loaded(base: Expression): Expression {
  if (!base.isReference) return base;
  // Several components of a vector are no place in memory.
  if (base.kind === 'swizzle') return { ...base, base: loaded(base.base), isReference: false };
  return { kind: 'load', base, type: base.type, span: base.span };
}

/** `p[i]` and `p.x` mean `(*p)[i]` and `(*p).x`. */
function pointedTo(base: Expression, span = base.span): Expression {
  if (base.type.kind !== 'pointer') return base;
  return { kind: 'dereference', base, type: base.type.pointee, span, isReference: true };
}

function partOf({ scalars }: Constant, type: Type, start: number, span: Span): Constant {
  return { kind: 'constant', type, span, scalars: scalars.slice(start, start + scalarCountOf(type)) };
}

function indexed(given: Expression, index: Expression, span: Span): Expression {
  const whole = given.kind === 'swizzle' ? loaded(given) : given;
  if (whole.type.kind !== 'array' && whole.type.kind !== 'vector' && whole.type.kind !== 'matrix')
    throw new WgslError(`${nameOf(whole.type)} cannot be indexed`, span);
  const at = isConstant(index) ? Number(index.scalars[0]) : Number.NaN;
  const isInside = at >= 0 && at < (lengthOf(whole.type) ?? 0);
  const element = elementOf(whole.type);
  if (isConstant(whole) && isInside) return partOf(whole, element, at * scalarCountOf(element), span);
  if (whole.isReference && !isInside) markAddressed(whole);
  const base = concrete(whole);
  const type = elementOf(base.type as typeof whole.type);
  return { kind: 'index', base, index: concrete(index), type, span, isReference: base.isReference };
}

function memberOf(base: Expression, name: string, span: Span): Expression {
  const { type: whole, isReference } = base;
  const member = whole.kind === 'struct' ? whole.members.findIndex((own) => own.name === name) : -1;
  if (whole.kind === 'struct' && member >= 0) {
    const { type } = whole.members[member];
    if (isConstant(base)) return partOf(base, type, scalarsBefore(whole, member), span);
    return { kind: 'member', base, member, type, span, isReference };
  }
  const components = [...name].map((letter) => 'xyzwrgba'.indexOf(letter) % 4);
  if (whole.kind !== 'vector' || components.length > 4 || components.some((at) => at < 0 || at >= whole.rows))
    throw new WgslError(`${nameOf(whole)} has no member ${name}`, span);
  const type = numeric(whole.scalar, components.length);
  if (isConstant(base))
    return { kind: 'constant', type, span, scalars: components.map((at) => base.scalars[at]) };
  if (base.kind === 'swizzle')
    return { ...base, type, span, components: components.map((at) => base.components[at]) };
  if (components.length > 1) return { kind: 'swizzle', base, components, type, span, isReference };
  return indexed(base, literal(String(components[0]), span), span);
}

/** The type of `vec3(…)`, `mat2x2(…)` or `array(…)`, which their arguments decide. */
function inferredType(name: string, args: Expression[], span: Span): Type | undefined {
  const shape = shapeOf(name);
  if (shape) {
    const kind = args.length > 0 ? commonKind(args, span) : 'abstract-int';
    return numeric(kind === 'abstract-int' && shape[1] > 1 ? 'abstract-float' : kind, ...shape);
  }
  if (name !== 'array' || args.length === 0) return undefined;
  const element = kindOf(args[0].type) ? convert(args[0], commonKind(args, span)).type : args[0].type;
  return { kind: 'array', element, count: args.length };
}

export class Scope {
  /** The function that is being checked, which is told what it uses. */
  readonly owner: ShaderFunction | undefined;
  readonly #own = new Map<string, Declaration>();
  readonly #outer: (name: string, span: Span) => Declaration | undefined;

  constructor(outer: (name: string, span: Span) => Declaration | undefined, owner?: ShaderFunction) {
    this.#outer = outer;
    this.owner = owner;
  }

  inner(owner = this.owner): Scope {
    return new Scope((name, span) => this.#find(name, span), owner);
  }

  declare(name: string, declaration: Declaration): void {
    this.#own.set(name, declaration);
  }

  type(node: ExpressionElem): Type {
    const type = (node.kind === 'ref' || node.kind === 'type') && this.#typeIfAny(node);
    if (type) return type;
    const name = node.kind === 'type' ? node.name : node.kind === 'ref' ? node.ident : undefined;
    throw new WgslError(`${name?.originalName ?? 'this'} is not a type that Trefoil knows`, node);
  }

  value(node: ExpressionElem): Expression {
    return loaded(this.expression(node));
  }

  constant(node: ExpressionElem): Constant {
    const value = this.value(node);
    if (!isConstant(value)) throw new WgslError('this must be a constant', node);
    return value;
  }

  count(node: ExpressionElem): number {
    return Number(this.constant(node).scalars[0]);
  }

  /** It may be a reference. */
  expression(node: ExpressionElem): Expression {
    const span = spanOf(node);
    switch (node.kind) {
      case 'literal':
        return literal(node.value, span);
      case 'ref':
      case 'type':
        return this.#named(identifierOf(node), span);
      case 'parenthesized-expression':
        return this.expression(node.expression);
      case 'component-expression':
        return indexed(pointedTo(this.expression(node.base)), this.value(node.access), span);
      case 'component-member-expression':
        return memberOf(pointedTo(this.expression(node.base)), node.access.name, span);
      case 'unary-expression':
        return this.#unary(node.operator.value, node.expression, span);
      case 'binary-expression':
        return foldBinary(
          node,
          (own) => ({ value: this.value(own), ...spanOf(own) }),
          (operator, { value: a, start }, { value: b, end }) => ({
            value: binary(operator, a, b, { start, end }),
            start,
            end,
          }),
        ).value;
      case 'call-expression':
        return this.#call(node, span);
    }
  }

  #find(name: string, span: Span): Declaration | undefined {
    return this.#own.get(name) ?? this.#outer(name, span);
  }

  #typeIfAny(node: RefIdentElem | TypeRefElem): Type | undefined {
    const found = this.#find(identifierOf(node), node);
    if (found) return found.kind === 'type' ? found.type : undefined;
    return predeclaredType(identifierOf(node), this.#templateOf(node));
  }

  #templateOf(node: RefIdentElem | TypeRefElem): Template {
    const given = (node.kind === 'type' && node.templateParams) || [];
    const at = (index: number): ExpressionElem => {
      if (!given[index]) throw new WgslError(`${identifierOf(node)} lacks a template argument`, node);
      return given[index];
    };
    return {
      length: given.length,
      type: (index) => this.type(at(index)),
      count: (index) => this.count(at(index)),
      word: (index) => identifierOf(at(index) as RefIdentElem),
    };
  }

  #named(name: string, span: Span): Expression {
    const found = this.#find(name, span);
    if (found?.kind === 'constant') return { ...found, span };
    if (found?.kind === 'named') return { kind: 'named', value: found, type: found.type, span };
    if (found?.kind !== 'variable') throw new WgslError(`${name} is not a known value`, span);
    if (found.space !== 'function') this.owner?.variables.add(found);
    return {
      kind: 'variable',
      variable: found,
      type: found.type,
      span,
      isReference: found.space !== 'handle',
    };
  }

  #unary(operator: string, node: ExpressionElem, span: Span): Expression {
    const base = this.expression(node);
    if (operator === '*' && base.type.kind === 'pointer') return pointedTo(base, span);
    if (operator === '&' && base.isReference) {
      markAddressed(base);
      return { kind: 'address', base, type: { kind: 'pointer', pointee: base.type }, span };
    }
    if (operator === '*' || operator === '&') throw noOverload(operator, [base], span);
    return applyOverload(operator === '-' ? 'negate' : operator, [loaded(base)], span) as Expression;
  }

  #call(node: FunctionCallExpression, span: Span): Expression {
    const [name, args] = [identifierOf(node.function), node.arguments.map((arg) => this.value(arg))];
    const callee = this.#find(name, span);
    if (callee?.kind === 'function') {
      if (args.length !== callee.parameters.length) throw noOverload(name, args, span);
      for (const variable of callee.variables) this.owner?.variables.add(variable);
      for (const builtin of callee.builtins) this.owner?.builtins.add(builtin);
      const own = args.map((arg, i) => coerce(arg, callee.parameters[i].type));
      return { kind: 'call', callee, args: own, type: callee.result, span };
    }
    const type = this.#typeIfAny(node.function) ?? (callee ? undefined : inferredType(name, args, span));
    if (type) return construct(type, args, span);
    if (name === 'bitcast' && args.length === 1 && isNumeric(args[0].type))
      return bitcast(this.#templateOf(node.function).type(0), args, span);
    const result = applyOverload(name, args, span) ?? applyBuiltin(name, args, span);
    if (callee || !result) throw new WgslError(`${name} is not a known function`, span);
    if (result.kind === 'builtin') this.owner?.builtins.add(name);
    return result;
  }
}

export function binary(operator: string, a: Expression, b: Expression, span: Span): Expression {
  if (operator !== '&&' && operator !== '||') return applyOverload(operator, [a, b], span) as Expression;
  const type = numeric('bool');
  const [left, right] = [coerce(a, type), coerce(b, type)];
  if (isConstant(left) && isConstant(right)) return operation(operator[0], type, [left, right], span);
  return { kind: 'logical', operator, left, right, type, span };
}
