// What the build needs to know of a file that is only a part of a shader. Nothing here carries a compatibility promise.
import { type Scope, stdWgsl } from 'wesl/core';
import { argumentsOf, declaredName, Shader } from './shader.js';
import { nameIn } from './statements.js';
import { parse } from './syntax.js';
import type { Type } from './types.js';

export interface Outline {
  declared: string[];
  /** The names that it uses, but that neither it nor WGSL declares. */
  free: string[];
  overrides: string[];
  /** By name. */
  bindings: Record<string, number>;
  /** The type of the uniform `parameters`, which must be declared in the file. */
  parameters: Type | undefined;
}

/** It adds the scope's declarations to `known`. A partial scope is a piece of the one around it. */
function freeIn({ contents }: Scope, known: Set<string>): string[] {
  return contents.flatMap((own) => {
    if ('contents' in own) return freeIn(own, own.kind === 'partial' ? known : new Set(known));
    if (own.kind === 'decl') known.add(own.originalName);
    return known.has(own.originalName) || stdWgsl(own.originalName) ? [] : [own.originalName];
  });
}

export function outlineOf(source: string): Outline {
  const { nodes, scope } = parse(source);
  const shader = new Shader(source);
  const declared = nodes.flatMap((node) => declaredName(node) ?? []);
  const bindings = nodes.flatMap((node) => {
    const [number] = (node.kind === 'gvar' && argumentsOf(node, 'binding')) || [];
    return node.kind === 'gvar' && number
      ? [[nameIn(node), Number(source.slice(number.start, number.end))]]
      : [];
  });
  return {
    declared,
    free: [...new Set(freeIn(scope, new Set(declared)))],
    overrides: shader.overrideKeys,
    bindings: Object.fromEntries(bindings),
    parameters: shader.typeOf('parameters'),
  };
}
