// Runs the suites that have shaders on lavapipe, at another subgroup size than `pnpm test` has, and without subgroups.
import { spawnSync } from 'node:child_process';
import { env } from 'node:process';
import { lavapipeWith } from './lavapipe.js';

const RUNS = ['8', '16', 'none'];
const SUITES = [
  'packages/runtime-webgpu/test/',
  'packages/reduction/test/kernels.',
  ...['backends', 'devices', 'plans', 'webgpu'].map((name) => `/test/${name}.test.ts`),
];
/** Its kernels by subgroup run nowhere else. */
const SUITES_WITH_SUBGROUPS = ['packages/aggregated-atomics/test/sample.'];
const NOT_ON_THE_CPU = '^(?!(reference|wasm)\\b)';

/** @returns {string} the subgroup size of the adapter that `pnpm test` gets */
function usualLanes() {
  const runtime = new URL('../packages/runtime-webgpu/dist/index.js', import.meta.url);
  const script = `const [own] = await (await import('${runtime}')).describeAdapters();
    console.log([...new Set(own.subgroupSizes ?? ['none'])].join(' to '));`;
  const { stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' });
  return stdout.trim() || 'no adapter';
}

/**
 * @param {string} lanes
 * @returns {string} the outcome
 */
function run(lanes) {
  const hasSubgroups = lanes !== 'none';
  const driver = hasSubgroups ? lavapipeWith(lanes) : {};
  if (!driver) return 'NOT RUN, for want of lavapipe: it needs Linux, and micromamba to fetch it';
  const suites = [...SUITES, ...(hasSubgroups ? SUITES_WITH_SUBGROUPS : [])];
  const { status } = spawnSync(
    process.execPath,
    ['node_modules/vitest/vitest.mjs', 'run', '-t', NOT_ON_THE_CPU, ...suites],
    {
      stdio: 'inherit',
      env: { ...env, ...driver, TREFOIL_TEST_SUBGROUPS: lanes },
    },
  );
  if (status === 0) return 'passed';
  process.exitCode = 1;
  return 'FAILED';
}

const asked = process.argv.slice(2);
if (asked.some((lanes) => !RUNS.includes(lanes))) {
  console.error(`usage: pnpm test:subgroups [${RUNS.join('] [')}]`);
  process.exit(2);
}
const usual = usualLanes();
const runs = asked.length > 0 ? asked : [usual === '8' ? '16' : '8', 'none'];
const outcomes = runs.map((lanes) => `Subgroups: ${lanes}: ${run(lanes)}`);
console.log([`Subgroups under \`pnpm test\`: ${usual}`, ...outcomes].join('\n'));
