// wesl 0.7.31 groups `a < b * c + d` as `(a < b * c) + d`, so a run of binary operators is grouped again here.
import type { ExpressionElem } from 'wesl/core';

type Binary = ExpressionElem & { kind: 'binary-expression' };

/** From the loosest. WGSL wants parentheses wherever the order within a row would matter. */
const LEVELS = ['|| &&', '| ^ &', '== != < <= > >=', '<< >>', '+ -', '* / %'].map((row) => row.split(' '));

const levelOf = ({ operator }: Binary): number => LEVELS.findIndex((row) => row.includes(operator.value));

/** Folds a run of operators in WGSL's order. Operands are visited from left to right. */
export function foldBinary<Result>(
  root: Binary,
  operand: (node: ExpressionElem) => Result,
  apply: (operator: string, left: Result, right: Result) => Result,
): Result {
  const [results, waiting]: [Result[], Binary[]] = [[], []];
  const applyDownTo = (level: number): void => {
    while (waiting.length > 0 && levelOf(waiting[waiting.length - 1]) >= level) {
      const [left, right] = results.splice(-2);
      results.push(apply((waiting.pop() as Binary).operator.value, left, right));
    }
  };
  const visit = (node: ExpressionElem): void => {
    if (node.kind !== 'binary-expression') {
      results.push(operand(node));
      return;
    }
    visit(node.left);
    applyDownTo(levelOf(node));
    waiting.push(node);
    visit(node.right);
  };
  visit(root);
  applyDownTo(0);
  return results[0];
}
