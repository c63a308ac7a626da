// The comments in which a shader tells the host what to do.
import { messageOf, show } from '@trefoil/core';
import { lineCommentsOf } from '@trefoil/wgsl';
import type jsep from 'jsep';
import { type Expression, evaluate, parseExpression, shaderError } from '../arithmetic/expression.js';

export type Action =
  | { kind: 'dispatch'; line: number; entry: string; groups: Expression[] }
  | { kind: 'fill'; line: number; buffer: string; value: Expression }
  | { kind: 'repeat'; line: number; times: Expression; flag?: string; steps: Action[] };

export interface Directives {
  steps: Action[];
  /** The length of each, unless its type has one. */
  scratch: Map<string, { line: number; length?: Expression }>;
  supports: string[];
}

/** What a directive may name. */
export interface Scope {
  entries: readonly string[];
  /** Those that the host may write. */
  buffers: readonly string[];
  variables: readonly string[];
}

/** The least and the most arguments. */
const ARITIES = new Map([
  ['dispatch', [2, 4]],
  ['scratch', [1, 2]],
  ['fill', [2, 2]],
  ['repeat', [1, 2]],
  ['end', [0, 0]],
]);

export function onLine<Result>(line: number, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw shaderError(`line ${line}: ${messageOf(error)}`);
  }
}

/** What follows `trefoil:` in each comment that starts so. */
export function directivesIn(source: string): { text: string; line: number }[] {
  return lineCommentsOf(source).flatMap(({ text, line }) => {
    const [, directive] = /^\/*\s*trefoil\s*:(.*?)(\/\/.*)?$/i.exec(text) ?? [];
    return directive ? { text: directive.trim(), line } : [];
  });
}

/** The value of an expression that counts something. */
export function countOf(
  expression: Expression,
  variables: Readonly<Record<string, number>>,
  line: number,
): number {
  const value = evaluate(expression, (name) => variables[name]);
  // Such as the logarithm of an empty input's length.
  if (value < 0) return 0;
  if (Number.isSafeInteger(value)) return value;
  const where = Object.entries(variables).map(([name, own]) => `${name} is ${own}`);
  throw shaderError(`line ${line}: a count is ${value}, but must be whole, where ${where.join(', ')}`);
}

function nameAmong({ name }: Expression, known: readonly string[], noun: string): string {
  if (typeof name === 'string' && known.includes(name)) return name;
  throw shaderError(`${show(name ?? 'that')} is not ${noun}; the shader has: ${known.join(', ') || 'none'}`);
}

export function readDirectives(source: string, scope: Scope): Directives {
  const directives: Directives = { steps: [], scratch: new Map(), supports: [] };
  const open = [directives.steps];
  const checked = (expression: Expression): Expression => {
    evaluate(expression, (name) => {
      if (scope.variables.includes(name)) return 1;
      throw shaderError(`${show(name)} is not one of: ${scope.variables.join(', ')}`);
    });
    return expression;
  };
  const bufferOf = (expression: Expression): string =>
    nameAmong(expression, scope.buffers, 'an output or a scratch buffer');

  function read(text: string, line: number): void {
    const [, word, inside] = /^(\w+)\s*\((.*)\)\s*;?$/.exec(text) ?? [];
    if (word === 'supports') {
      directives.supports.push(inside);
      return;
    }
    const [least, most] = ARITIES.get(word) ?? [];
    if (least === undefined)
      throw shaderError(`${show(text)} is not one of ${[...ARITIES.keys(), 'supports'].join('(…), ')}(…)`);
    const all =
      (parseExpression(`${word}(${inside.replaceAll('^', '**')})`) as jsep.CallExpression).arguments ?? [];
    if (all.length < least || all.length > most)
      throw shaderError(
        `${word} takes ${least === most ? least : `${least} to ${most}`} arguments, not ${all.length}`,
      );
    const [first, second] = all;
    const steps = open[open.length - 1];
    if (word === 'dispatch') {
      const entry = nameAmong(first, scope.entries, 'an entry point');
      steps.push({ kind: word, line, entry, groups: all.slice(1).map(checked) });
    }
    if (word === 'scratch')
      directives.scratch.set(bufferOf(first), { line, length: second && checked(second) });
    if (word === 'fill') steps.push({ kind: word, line, buffer: bufferOf(first), value: checked(second) });
    if (word === 'repeat') {
      open.push([]);
      steps.push({
        kind: word,
        line,
        times: checked(first),
        flag: second && bufferOf(second),
        steps: open[open.length - 1],
      });
    }
    if (word === 'end' && open.pop() === directives.steps) throw shaderError('end() has no repeat');
  }

  for (const { text: directive, line } of directivesIn(source)) {
    // Prose may begin with the name too.
    const word = /^\w*/.exec(directive)?.[0] ?? '';
    // Those are for the sanitizer, and for a check with no job.
    if (word === 'allow' || word === 'assume') continue;
    if (/^\w+\(/.test(directive) || ARITIES.has(word) || word === 'supports')
      onLine(line, () => read(directive, line));
  }
  if (open.length > 1) throw shaderError('a repeat has no end()');
  return directives;
}
