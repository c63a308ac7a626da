import { expect, test } from 'vitest';
import { JOB_CHOICES } from '../src/pages/shader/choices.js';
import { examplesOf, STARTER } from '../src/pages/shader/examples.js';

test.each(JOB_CHOICES)('%s has a starter, and each of its mistakes changes that', (job) => {
  const examples = examplesOf(job);
  expect(examples[STARTER]).toContain('@compute');
  expect(new Set(Object.values(examples)).size).toBe(Object.keys(examples).length);
});
