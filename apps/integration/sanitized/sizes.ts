import { createSanitizer, describeFinding, SUBGROUP_SIZES } from '@trefoil/sanitizer';
import { describe, expect, test } from 'vitest';
import { JOBS } from './jobs.js';

/** Runs every job at every other size of subgroup. A file has one core, so two share the sizes. */
export function describeHalf(half, onShader = (_code) => {}) {
  describe.each(SUBGROUP_SIZES.filter((_, i) => i % 2 === half))(
    'with subgroups of %s',
    async (subgroupSize) => {
      const sanitizer = createSanitizer({ subgroupSize, seed: SUBGROUP_SIZES.indexOf(subgroupSize) });
      const adapter = await sanitizer.gpu.requestAdapter();
      const device = await adapter.requestDevice({ requiredFeatures: [...adapter.features] });
      const create = device.createShaderModule.bind(device);
      device.createShaderModule = (descriptor) => {
        onShader(descriptor.code);
        return create(descriptor);
      };

      test.each(JOBS)('%s is right and clean', async (_, job) => {
        const before = sanitizer.dispatches;
        sanitizer.clearFindings();
        await job(device);
        expect([...sanitizer.findings, ...sanitizer.allowed].map(describeFinding).join('\n')).toBe('');
        expect(sanitizer.dispatches).toBeGreaterThan(before);
      });
    },
  );
}
