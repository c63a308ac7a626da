import { describe, expect, test } from 'vitest';
import { backends, isThorough } from '../../../test-support/backends.js';
import { expectToPass } from '../../../test-support/contracts.js';
import { isSoak } from '../../../test-support/effort.js';
import { variants } from './variants.js';

/** Between them, these run every shader file on both element widths. */
const onSoftware =
  /^filter of (i32|u32 unordered|f32|f64|f64 indices masked)$|Max of (i32|f64)|Min of f32|histogram of f|Sum of (f32|i64)|Mean of f64|^bucket\w+$/;

describe.each(backends)('%s meets the contract', (backend) => {
  const isLean = backend === 'webgpu' && !isThorough;
  const sizes = isSoak ? {} : { maxCount: isLean ? 3000 : 40_000 };
  test.each(variants.filter(({ name }) => !isLean || onSoftware.test(name)))(
    '$name',
    ({ name, contractOf, portOf }) => {
      // The judge of float sums spends its time by the bucket.
      const usual = !isThorough && /(Sum|Mean) of f/.test(name) ? 600 : 5000;
      const maxBucketCount = isSoak || /^bucket(Counts|ize|Max of f64)$/.test(name) ? undefined : usual;
      return expectToPass(contractOf({ ...sizes, maxBucketCount }), portOf({ backend }), 20);
    },
  );

  // On hardware this spans thousands of workgroups at once, where races show, and two streamed chunks.
  test
    .skipIf(!isThorough || backend === 'reference')
    .each(
      variants.filter(({ name }) =>
        /^filter of (i32|f32 unordered|f64 indices masked)$|Max of f64|histogram of i32|^bucket\w+$/.test(
          name,
        ),
      ),
    )('$name, past 65,535 workgroups of 256', async ({ contractOf, portOf }) => {
    const { cases, judge } = contractOf({});
    const input = cases.find(({ name }) => name.includes('65,535')).input();
    expect(judge(input, await portOf({ backend })(input))).toEqual([]);
  });
});
