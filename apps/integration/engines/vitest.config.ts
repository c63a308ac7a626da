import { defineConfig } from 'vitest/config';

// These fetch Deno, Bun and Firefox from conda-forge, so `pnpm test` leaves them out.
export default defineConfig({
  test: { root: import.meta.dirname, include: ['*.engine.ts'], maxWorkers: 2, testTimeout: 600_000 },
});
