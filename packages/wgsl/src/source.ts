// Places in a shader's text, and its comments.
import { TrefoilError } from '@trefoil/core';

/** Offsets in UTF-16 code units. */
export interface Span {
  start: number;
  end: number;
}

/** Both count from 1. */
export interface Position {
  line: number;
  column: number;
}

export class WgslError extends TrefoilError {
  readonly span: Span;

  constructor(message: string, { start, end }: Span) {
    super('invalid-file', message);
    this.span = { start, end };
  }
}

/** The shader is sound, but the pipeline must say more. */
export class MissingOverride extends WgslError {}

export function linesOf(text: string): string[] {
  return text.split(/\r\n|[\n-\r\u0085\u2028\u2029]/);
}

export function positionOf(source: string, offset: number): Position {
  const lines = linesOf(source.slice(0, offset));
  return { line: lines.length, column: lines[lines.length - 1].length + 1 };
}

/** The text after each `//`. Block comments nest, and hide what is in them. */
export function lineCommentsOf(source: string): { text: string; line: number }[] {
  let depth = 0;
  return linesOf(source).flatMap((text, index) => {
    const marks = /\/\*|\*\/|\/\//g;
    for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
      if (mark[0] === '//' && depth === 0) return [{ text: text.slice(marks.lastIndex), line: index + 1 }];
      if (mark[0] === '/*') depth++;
      else if (mark[0] === '*/' && depth > 0) depth--;
      // Its second character may start another mark.
      else marks.lastIndex--;
    }
    return [];
  });
}
