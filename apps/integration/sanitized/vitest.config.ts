import { defineConfig } from 'vitest/config';

// These take minutes, so `pnpm test` leaves them out.
export default defineConfig({
  test: {
    root: import.meta.dirname,
    include: ['*.sanitized.ts'],
    maxWorkers: 2,
    server: { deps: { external: [/\/dist\//] } },
    testTimeout: 600_000,
  },
});
