// A shader's module-scope declarations. Each is checked when it is first needed, so code for other stages is never read.
import type {
  AbstractElem,
  AttributeElem,
  ExpressionElem,
  FnElem,
  GlobalVarElem,
  OverrideElem,
  StructElem,
} from 'wesl/core';
import { type Declaration, Scope, spanOf } from './expressions.js';
import type { Constant, EntryPoint, NamedValue, Resource, ShaderFunction, Variable } from './program.js';
import { MissingOverride, type Span, WgslError } from './source.js';
import { checkAssertion, checkBody, constantOf, declared, nameIn } from './statements.js';
import { parse } from './syntax.js';
import { type AddressSpace, type NumericType, structOf, type Type, VOID } from './types.js';
import { checkHeld, constant, convert, isConstant } from './values.js';

interface Attributed {
  attributes?: AttributeElem[];
}

export function argumentsOf({ attributes = [] }: Attributed, name: string): ExpressionElem[] | undefined {
  for (const { attribute } of attributes) {
    if (attribute.kind === '@attribute' && attribute.name === name)
      return attribute.params?.map(({ expression }) => expression) ?? [];
  }
  return undefined;
}

function builtinOf({ attributes = [] }: Attributed): string | undefined {
  return attributes.map(({ attribute }) => attribute).find((own) => own.kind === '@builtin')?.param.name;
}

export function declaredName(node: AbstractElem): string | undefined {
  if (node.kind === 'fn' || node.kind === 'struct' || node.kind === 'alias')
    return node.name.ident.originalName;
  return node.kind === 'gvar' || node.kind === 'const' || node.kind === 'override' ? nameIn(node) : undefined;
}

export function isResource(variable: Variable): variable is Resource {
  return 'binding' in variable;
}

/** It throws a `WgslError` for what it cannot read, but is no validator: it accepts some shaders that WebGPU refuses. */
export class Shader {
  readonly source: string;
  readonly #nodes: AbstractElem[];
  readonly #byName: Map<string | undefined, AbstractElem>;
  readonly #overrides: Readonly<Record<string, number>>;
  /** Null while one is being checked. */
  readonly #checked = new Map<string, Declaration | null>();
  readonly #scope = new Scope((name, span) => this.#declaration(name, span));
  readonly #memberBuiltins = new Map<Type, (string | undefined)[]>();

  /** `overrides` is as a pipeline's `constants`. With their values known, overrides are constants like any other. */
  constructor(source: string | Shader, overrides: Readonly<Record<string, number>> = {}) {
    this.source = typeof source === 'string' ? source : source.source;
    this.#nodes = typeof source === 'string' ? parse(source).nodes : source.#nodes;
    this.#byName = new Map(this.#nodes.map((node) => [declaredName(node), node]));
    this.#overrides = overrides;
    for (const node of this.#nodes) if (node.kind === 'assert') checkAssertion(this.#scope, node.expression);
  }

  /** The names after `enable`. */
  get extensions(): string[] {
    return this.#nodes.flatMap((node) =>
      node.kind === 'directive' && node.directive.kind === 'enable'
        ? node.directive.extensions.map(({ name }) => name)
        : [],
    );
  }

  /** Of the compute stage. */
  get entryPointNames(): string[] {
    return this.#nodes.flatMap((node) =>
      node.kind === 'fn' && argumentsOf(node, 'compute') ? node.name.ident.originalName : [],
    );
  }

  /** What a pipeline calls each override: its `@id`, or else its name. */
  get overrideKeys(): string[] {
    return this.#nodes.flatMap((node) => (node.kind === 'override' ? this.#keyOf(node) : []));
  }

  /** All that have a binding, whether or not an entry point uses them. */
  get resources(): Resource[] {
    return this.#nodes.flatMap((node) =>
      node.kind === 'gvar' && argumentsOf(node, 'binding')
        ? (this.#declaration(nameIn(node), node) as Resource)
        : [],
    );
  }

  /** Of a module-scope variable, if there is one of that name. */
  typeOf(name: string): Type | undefined {
    const node = this.#byName.get(name);
    return node?.kind === 'gvar' ? (this.#declaration(name, node) as Variable).type : undefined;
  }

  /** `name` is one of `entryPointNames`. */
  entryPoint(name: string): EntryPoint {
    const node = this.#byName.get(name) as FnElem;
    const [x, y = 1, z = 1] = argumentsOf(node, 'workgroup_size')?.map((own) => this.#scope.count(own)) ?? [];
    if (x === undefined) throw new WgslError(`${name} has no @workgroup_size`, node.name);
    return { ...(this.#declaration(name, node) as ShaderFunction), workgroupSize: [x, y, z] };
  }

  #declaration(name: string, span: Span): Declaration | undefined {
    const [node, known] = [this.#byName.get(name), this.#checked.get(name)];
    if (known === null) throw new WgslError(`${name} depends on itself`, span);
    if (known || !node) return known;
    this.#checked.set(name, null);
    try {
      const declaration = this.#check(node);
      this.#checked.set(name, declaration);
      return declaration;
    } catch (error) {
      this.#checked.delete(name);
      throw error;
    }
  }

  #check(node: AbstractElem): Declaration {
    if (node.kind === 'alias') return { kind: 'type', type: this.#scope.type(node.typeRef) };
    if (node.kind === 'struct') return { kind: 'type', type: this.#struct(node) };
    if (node.kind === 'const') return constantOf(this.#scope, node);
    if (node.kind === 'override') return this.#override(node);
    return node.kind === 'gvar' ? this.#variable(node) : this.#function(node as FnElem);
  }

  #number(node: Attributed, attribute: string): number | undefined {
    const [value] = argumentsOf(node, attribute) ?? [];
    return value && this.#scope.count(value);
  }

  #keyOf(node: OverrideElem): string {
    return String(this.#number(node, 'id') ?? nameIn(node));
  }

  #struct({ name, members }: StructElem): Type {
    const fields = members.map((member) => ({
      name: member.name.name,
      type: this.#scope.type(member.typeRef),
      align: this.#number(member, 'align'),
      size: this.#number(member, 'size'),
    }));
    const type = structOf(name.ident.originalName, fields);
    this.#memberBuiltins.set(type, members.map(builtinOf));
    return type;
  }

  #override(node: OverrideElem): Constant {
    const key = this.#keyOf(node);
    const isGiven = Object.hasOwn(this.#overrides, key);
    // A default that is not needed may rest on an override that has no value.
    const { type, initial } = declared(
      this.#scope,
      isGiven && node.name.typeRef ? { name: node.name } : node,
    );
    const given = constant('abstract-float', Number(this.#overrides[key]), spanOf(node));
    const value = isGiven ? convert(given, (type as NumericType).scalar) : initial;
    if (!value || !isConstant(value))
      throw new MissingOverride(`the override ${nameIn(node)} has no value`, node.name);
    return value;
  }

  #variable(node: GlobalVarElem): Variable | Resource {
    const [space = 'handle', access] = node.template?.map(({ name }) => name) ?? [];
    if (!['private', 'workgroup', 'uniform', 'storage', 'immediate', 'handle'].includes(space))
      throw new WgslError(`the address space ${space} is not known`, node);
    const variable: Variable = {
      ...declared(this.#scope, node),
      kind: 'variable',
      name: nameIn(node),
      space: space as AddressSpace,
      isWritable: space === 'private' || space === 'workgroup' || access === 'read_write',
      isAddressed: true,
      span: spanOf(node.name),
    };
    if (space === 'private') checkHeld(variable.type, variable.span);
    if (['private', 'workgroup', 'immediate'].includes(space)) return variable;
    const [group, binding] = [this.#number(node, 'group'), this.#number(node, 'binding')];
    if (group === undefined || binding === undefined)
      throw new WgslError('this needs @group and @binding', node.name);
    return { ...variable, group, binding };
  }

  #function(node: FnElem): ShaderFunction {
    const parameters = node.params.map((parameter): NamedValue => {
      const { type } = declared(this.#scope, parameter);
      return {
        kind: 'named',
        name: nameIn(parameter),
        type,
        builtins: this.#memberBuiltins.get(type) ?? [builtinOf(parameter)],
      };
    });
    const own: ShaderFunction = {
      kind: 'function',
      name: node.name.ident.originalName,
      span: spanOf(node.name),
      parameters,
      result: node.returnType ? this.#scope.type(node.returnType) : VOID,
      body: [],
      variables: new Set(),
      builtins: new Set(),
    };
    const scope = this.#scope.inner(own);
    for (const parameter of parameters) scope.declare(parameter.name, parameter);
    own.body = checkBody(scope, node.body.body);
    return own;
  }
}
