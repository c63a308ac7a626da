// The comments in which a shader says what it is given: `// trefoil: assume(params.width = 64)`.
import { show } from '@trefoil/core';
import type jsep from 'jsep';
import { evaluate, parseExpression, shaderError } from '../arithmetic/expression.js';
import { directivesIn, onLine } from '../webgpu/directives.js';

export interface Assumption {
  line: number;
  /** As it was written. */
  text: string;
  /** How many values it lists. */
  count: number;
  /** The list repeats, and each value may name `i`. */
  at(i: number): number;
}

function read(directive: string, line: number): [string, Assumption] {
  const [, name, text] = /^assume\s*\(([^=]+)=(.+)\)\s*;?$/.exec(directive) ?? [];
  const list = parseExpression(text ?? '') as jsep.CoreExpression;
  const values = list.type === 'Compound' ? list.body : [list];
  if (values.length === 0) throw shaderError(`${show(directive)} must have the form assume(NAME = VALUE, …)`);
  const at = (i: number): number =>
    evaluate(values[i % values.length], (own) => (own === 'i' ? i : undefined));
  for (const i of values.keys()) at(i);
  return [name.replace(/\s/g, ''), { line, text: text.trim(), count: values.length, at }];
}

/** By name. */
export function assumptionsIn(source: string): Map<string, Assumption> {
  return new Map(
    directivesIn(source)
      .filter(({ text }) => /^assume\s*\(/.test(text))
      .map(({ text, line }) => onLine(line, () => read(text, line))),
  );
}
