import { formatCount } from '../../format.js';
import { type Comparison, compareBackends } from '../../measure/compare.js';
import type { Tell } from '../../tasks/protocol.js';
import { type Problem, workOf } from './problem.js';

const COUNT = 2 ** 18;

export async function comparePrimitives(problem: Problem, tell: Tell<Comparison>): Promise<void> {
  const { name, run, judge } = workOf(problem, COUNT);
  await compareBackends(tell, {
    subject: `${name} of ${formatCount(COUNT)} integers`,
    run: (backend) => run({ backend }),
    createJudge: () => judge,
    describe(result) {
      const [first, last] = [result[0], result[COUNT - 1]].map(formatCount);
      return problem.job === 'scan' ? `ends at ${last}` : `from ${first} to ${last}`;
    },
  });
}
