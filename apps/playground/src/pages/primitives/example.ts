import type { Tell } from '../../tasks/protocol.js';
import { type Problem, workOf } from './problem.js';

/** Few enough for each to have a bar on a phone. */
const COUNT = 48;

export type Example = Record<'before' | 'after', Int32Array>;

export async function runExample(problem: Problem, tell: Tell<Example>): Promise<void> {
  const { values, run } = workOf(problem, COUNT);
  tell.result({ before: values, after: await run() });
}
