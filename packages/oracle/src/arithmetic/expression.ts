// Arithmetic in a shader's directives and in signatures. jsep parses it, and only what is listed here is evaluated.
import { messageOf, show, TrefoilError } from '@trefoil/core';
import jsep from 'jsep';

export type Expression = jsep.Expression;
export type Lookup = (name: string) => number | undefined;

const OPERATORS = new Map<string, (a: number, b: number) => number>([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  ['/', (a, b) => a / b],
  ['%', (a, b) => a % b],
  ['**', (a, b) => a ** b],
  ['<<', (a, b) => a * 2 ** b],
  ['>>', (a, b) => Math.floor(a / 2 ** b)],
]);

const FUNCTIONS = new Map<unknown, (...numbers: number[]) => number>(
  (['ceil', 'floor', 'min', 'max', 'log2', 'sqrt'] as const).map((name) => [name, Math[name]]),
);

export function shaderError(message: string): TrefoilError {
  return new TrefoilError('invalid-file', message);
}

/** WGSL's integer suffixes and hexadecimal numbers are taken too. */
export function parseExpression(text: string): Expression {
  try {
    return jsep(
      text.replace(/\b(0x[\da-f]+|\d+)[ui]?\b(?!\.)/gi, (all, digits, at) =>
        text[at - 1] === '.' ? all : String(Number(digits)),
      ),
    );
  } catch (error) {
    throw shaderError(`${show(text)} cannot be read: ${messageOf(error)}`);
  }
}

export function evaluate(expression: Expression, lookup: Lookup): number {
  const inner = (own: Expression): number => evaluate(own, lookup);
  const node = expression as jsep.CoreExpression;
  if (node.type === 'Literal' && typeof node.value === 'number') return node.value;
  if (node.type === 'UnaryExpression' && node.operator === '-') return -inner(node.argument);
  if (node.type === 'Identifier') {
    const value = lookup(node.name);
    if (value === undefined) throw shaderError(`${show(node.name)} is not known`);
    return value;
  }
  // jsep binds a minus sign more tightly than a power.
  if (node.type === 'BinaryExpression' && node.operator === '**' && node.left.type === 'UnaryExpression')
    return -(Math.abs(inner(node.left)) ** inner(node.right));
  const operator = node.type === 'BinaryExpression' && OPERATORS.get(node.operator);
  if (operator) return operator(inner(node.left), inner(node.right));
  if (node.type === 'CallExpression') {
    const call = FUNCTIONS.get(node.callee.name);
    if (call) return call(...node.arguments.map(inner));
  }
  throw shaderError(
    `an expression may have only numbers, names, + - * / % ** and ${[...FUNCTIONS.keys()].join(', ')}`,
  );
}
