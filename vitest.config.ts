import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig(({ mode }) => {
  const soak = mode === 'soak';
  return {
    test: {
      include: ['**/test/**/*.test.ts'],
      // Dawn reads its driver from the process's environment, which a worker thread cannot set.
      pool: 'forks',
      // The default leaves one core idle, which on two is half the machine.
      maxWorkers: Math.min(availableParallelism(), 8),
      // Tests run the built packages as Node.js loads them for users.
      server: { deps: { external: [/\/dist\//] } },
      env: { TREFOIL_TEST_EFFORT: soak ? '25' : '1' },
      testTimeout: soak ? 3_600_000 : 180_000,
      hookTimeout: 60_000,
    },
  };
});
