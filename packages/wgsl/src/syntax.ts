// The parser, wesl, and the two places where its version 0.7.31 departs from WGSL.
import { type AbstractElem, type ExpressionElem, parseSrcModule, type Scope, WeslStream } from 'wesl/core';
import { WgslError } from './source.js';

/** The only words that take a template list. */
const GENERATOR =
  /(?<!\p{ID_Continue})(var|bitcast|array|atomic|ptr|vec[234]|mat[234]x[234]|texture_\w*(\dd|_array|cube))$/u;
const LONGEST_GENERATOR = 32;

/** wesl would take `f(a < b) > c` for a template list, since it looks past the bracket for the end of one. */
export function parse(source: string): { nodes: AbstractElem[]; scope: Scope } {
  const { prototype } = WeslStream;
  const { nextTemplateStartToken } = prototype;
  prototype.nextTemplateStartToken = function (this: WeslStream) {
    const end = this.position();
    return GENERATOR.test(source.slice(Math.max(0, end - LONGEST_GENERATOR), end))
      ? nextTemplateStartToken.call(this)
      : null;
  };
  try {
    const { moduleElem, rootScope, diagnostics } = parseSrcModule({
      modulePath: 'shader',
      debugFilePath: 'shader',
      src: source,
    });
    const error = diagnostics.find(({ severity }) => severity === 'error');
    if (error) throw new WgslError(error.message, error);
    return { nodes: moduleElem.decls, scope: rootScope };
  } finally {
    prototype.nextTemplateStartToken = nextTemplateStartToken;
  }
}

type Binary = ExpressionElem & { kind: 'binary-expression' };

/** From the loosest. WGSL wants parentheses wherever the order within a row would matter. */
const LEVELS = ['|| &&', '| ^ &', '== != < <= > >=', '<< >>', '+ -', '* / %'].map((row) => row.split(' '));

const levelOf = ({ operator }: Binary): number => LEVELS.findIndex((row) => row.includes(operator.value));

/** Folds a run of operators in WGSL's order, from left to right. wesl groups `a < b * c + d` as `(a < b * c) + d`. */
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
