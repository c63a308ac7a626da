// Each part goes through the function of the whole array.
import type { AnyArray } from '@trefoil/core';
import { checkSumFits, guardAgainstDetaching, type Pausable } from '@trefoil/core/internal';
import { runReference } from '../reference/run.js';
import { createResults, elementsOfPart, onlyNaN, type PartsJob } from './job.js';

function* reduceParts(job: PartsJob): Pausable<AnyArray> {
  const { operation, type, skipNaN, ddof } = job;
  const results = createResults(job);
  for (let part = 0; part < job.partCount; part++) {
    const elements = elementsOfPart(job, part);
    if (skipNaN && operation.startsWith('arg') && elements.every(Number.isNaN))
      throw onlyNaN(operation, part);
    const task = { operation, type, skipNaN, ddof, exact: false, count: elements.length };
    const result = yield* runReference({ ...task, inputs: [elements] });
    results[part] = typeof result === 'bigint' ? checkSumFits(type, result, part) : result;
  }
  return results;
}

export function runPartsReference(job: PartsJob): Pausable<AnyArray> {
  return guardAgainstDetaching([job.values], job.count, reduceParts(job));
}
