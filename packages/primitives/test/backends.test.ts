import { describe, test } from 'vitest';
import { backends, isThorough } from '../../../test-support/backends.js';
import { expectToPass } from '../../../test-support/contracts.js';
import { variants } from './variants.js';

/** Between them, these run every shader file on both widths of element. Software compiles slowly. */
const onSoftware =
  /^(scan (u32|i64 false|f32|f64 min false|i32 max)|sort f32 true|argsort i32|sortByKey u64 true f64|topK f32|quantiles i64|gather f64|runLengths f32)$/;

describe.each(backends)('%s meets the contract', (backend) => {
  const isLean = backend === 'webgpu' && !isThorough;
  const maxCount = isThorough && backend !== 'reference' ? 30_001 : 601;
  test.each(variants.filter(({ name }) => !isLean || onSoftware.test(name)))(
    '$name',
    ({ contractOf, portOf }) => expectToPass(contractOf(maxCount), portOf({ backend }), isLean ? 2 : 8),
  );
});
