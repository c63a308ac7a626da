import { JOB_NAMES } from '@trefoil/cli/dist/jobs/list.js';
import { expect, test } from 'vitest';
import { examplesOf, STARTER } from '../src/pages/shader/jobs.js';

test.each(JOB_NAMES)('%s has a starter, and each of its mistakes changes that', (job) => {
  const examples = examplesOf(job);
  expect(examples[STARTER]).toContain('@compute');
  expect(new Set(Object.values(examples)).size).toBe(Object.keys(examples).length);
});
