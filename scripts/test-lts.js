// Runs the tests on a current Node.js LTS, from conda-forge. The project's least version is the one that it is developed on.
import { spawnSync } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { env } from 'node:process';
import { installFromCondaForge } from './conda-forge.js';

const MAJOR = 24;

const prefix = installFromCondaForge(`node-${MAJOR}`, [`nodejs=${MAJOR}`]);
if (prefix) {
  const bin = join(prefix, 'bin');
  const { status } = spawnSync(
    join(bin, 'node'),
    ['node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2)],
    {
      stdio: 'inherit',
      env: { ...env, TREFOIL_TEST_SLOW: '1', PATH: `${bin}${delimiter}${env.PATH}` },
    },
  );
  process.exitCode = status ?? 1;
} else {
  console.log(`Node.js ${MAJOR}: NOT RUN: it comes from conda-forge, and micromamba is not installed`);
}
