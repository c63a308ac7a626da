// A shader once it is checked: names are resolved, constants folded, and every conversion and load is spelled out.
import type { Scalar } from './scalars.js';
import type { Span } from './source.js';
import type { AddressSpace, Type } from './types.js';

export interface Variable {
  kind: 'variable';
  name: string;
  type: Type;
  space: AddressSpace;
  isWritable: boolean;
  span: Span;
  /** Whether it is pointed to, or indexed by other than a constant. Otherwise it could live in registers. */
  isAddressed: boolean;
  /** Of a private variable. */
  initial?: Expression | undefined;
}

export interface Resource extends Variable {
  group: number;
  binding: number;
}

/** A `let` or a parameter. */
export interface NamedValue {
  kind: 'named';
  name: string;
  type: Type;
  /** The built-in value that an entry point's parameter gets, or each member of it. */
  builtins?: (string | undefined)[];
}

export type Constant = Expression & { kind: 'constant' };

/** With `isReference` it names memory, and `type` is what is stored there. */
export type Expression = { type: Type; span: Span; isReference?: boolean | undefined } & (
  | { kind: 'constant'; scalars: readonly Scalar[] }
  | { kind: 'named'; value: NamedValue }
  | { kind: 'variable'; variable: Variable }
  | { kind: 'load' | 'address' | 'dereference'; base: Expression }
  | { kind: 'index'; base: Expression; index: Expression }
  | { kind: 'member'; base: Expression; member: number }
  | { kind: 'swizzle'; base: Expression; components: number[] }
  /** What the target of a compound assignment holds. */
  | { kind: 'current' }
  /** An operator, a constructor or a built-in function that `compute` knows. */
  | { kind: 'operation'; name: string; args: Expression[] }
  | { kind: 'logical'; operator: '&&' | '||'; left: Expression; right: Expression }
  /** A built-in function on memory, textures or other invocations. */
  | { kind: 'builtin'; name: string; args: Expression[] }
  | { kind: 'call'; callee: ShaderFunction; args: Expression[] }
);

export type Statement = { span: Span } & (
  | { kind: 'let'; value: NamedValue; initial: Expression }
  | { kind: 'var'; variable: Variable; initial: Expression | undefined }
  | { kind: 'assign'; target: Expression; value: Expression }
  | { kind: 'evaluate'; expression: Expression }
  | { kind: 'block'; body: Statement[] }
  | { kind: 'if'; condition: Expression; body: Statement[]; otherwise: Statement[] }
  | {
      kind: 'switch';
      selector: Expression;
      clauses: { selectors: (number | 'default')[]; body: Statement[] }[];
    }
  /** `for` and `while` too. `continuing` sees what `body` declares. */
  | { kind: 'loop'; body: Statement[]; continuing: Statement[] }
  | { kind: 'break' | 'continue' }
  | { kind: 'return'; value: Expression | undefined }
);

export interface ShaderFunction {
  kind: 'function';
  name: string;
  span: Span;
  parameters: NamedValue[];
  result: Type;
  body: Statement[];
  /** What it and all that it calls name: module-scope variables, and built-in functions that are no operations. */
  variables: Set<Variable>;
  builtins: Set<string>;
}

export interface EntryPoint extends ShaderFunction {
  workgroupSize: [number, number, number];
}
