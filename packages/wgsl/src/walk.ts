// Visits all that statements and expressions hold.
import type { Expression, ShaderFunction, Statement } from './program.js';

type Node = Expression | Statement;

function childrenOf(node: Node): (Node | undefined)[] {
  switch (node.kind) {
    case 'let':
    case 'var':
      return [node.initial];
    case 'assign':
      return [node.target, node.value];
    case 'evaluate':
      return [node.expression];
    case 'block':
      return node.body;
    case 'if':
      return [node.condition, ...node.body, ...node.otherwise];
    case 'switch':
      return [node.selector, ...node.clauses.flatMap(({ body }) => body)];
    case 'loop':
      return [...node.body, ...node.continuing];
    case 'return':
      return [node.value];
    case 'index':
      return [node.base, node.index];
    case 'logical':
      return [node.left, node.right];
    default:
      return 'args' in node ? node.args : 'base' in node ? [node.base] : [];
  }
}

/** Each node comes before those within it. A called function's body is not entered. */
export function nodesIn(roots: readonly Node[]): Node[] {
  const nodes: Node[] = [];
  const visit = (node: Node | undefined): void => {
    if (!node) return;
    nodes.push(node);
    childrenOf(node).forEach(visit);
  };
  roots.forEach(visit);
  return nodes;
}

/** The variable, pointer or value that an expression is a part of. */
export function rootOf(expression: Expression): Expression {
  return 'base' in expression ? rootOf(expression.base) : expression;
}

/** The nodes of these functions and of all that they call, each function once. */
export function nodesReachedFrom(functions: readonly ShaderFunction[]): Node[] {
  const bodies = new Set(functions.map(({ body }) => body));
  let nodes: Node[] = [];
  for (const body of bodies) {
    const own = nodesIn(body);
    for (const node of own) if (node.kind === 'call') bodies.add(node.callee.body);
    nodes = nodes.concat(own);
  }
  return nodes;
}
