// Importing this adds `toSatisfyContract` to vitest's `expect`.
import { expect } from 'vitest';
import { type CheckOptions, check } from './check/check.js';
import { describeReport } from './check/describe.js';
import type { AsyncContract, DevicePort } from './contract/types.js';

declare module 'vitest' {
  interface Assertion {
    /** The subject is a port or a runner. Await it. */
    toSatisfyContract<Input extends object, Output extends object>(
      contract: AsyncContract<Input, Output>,
      options?: CheckOptions<Input>,
    ): Promise<void>;
  }
}

expect.extend({
  async toSatisfyContract(
    port: DevicePort<object, object>,
    contract: AsyncContract<object, object>,
    options?: CheckOptions,
  ) {
    const report = await check(contract, port, options);
    return { pass: report.verdict === 'pass', message: () => describeReport(report) };
  },
});
