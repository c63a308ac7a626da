import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { casesOf } from '@trefoil/oracle';
import { writeCase } from '@trefoil/oracle/node';
import { describe, expect, test } from 'vitest';
import { hasWebgpu, isThorough } from '../../../test-support/backends.js';
import { runsSlowTests } from '../../../test-support/effort.js';
import { contractOf } from '../dist/jobs/contracts.js';
import { JOB_NAMES } from '../dist/jobs/list.js';
import { expectRefusal, folder, jsonHere, paste, pasteAside, save, trefoilHere } from './trefoil.js';

const read = (name) => readFileSync(join(folder, name), 'utf8');

function expectSuccess({ status, stdout, stderr }) {
  expect(status, stdout + stderr).toBe(0);
}

const hasNumpy = paste('python3 -c "import numpy"').status === 0;
const hasNvcc = paste('nvcc --version').status === 0;
const hasCuda = hasNvcc && paste('nvidia-smi -L').status === 0;

/** The name tries the quoting. nvcc itself would expand a `$`. */
const awkwardOutput = (job, extension) =>
  `--output=-it's ${extension === '.cu' ? '(my)' : '$my'} ${job}${extension}`;

test('names the file after the job, and says what to run next', async () => {
  expect(await trefoilHere('init sum --language cuda')).toMatchObject({
    status: 0,
    stdout:
      'Wrote sum.cu. Build and check it with:\n  nvcc -O2 sum.cu -o sum\n  trefoil check sum --exec ./sum\n',
  });
  expect(await jsonHere('init bucket-max --language python')).toEqual({
    job: 'bucket-max',
    language: 'python',
    file: 'bucket-max.py',
    check: "trefoil check bucket-max --exec 'python3 bucket-max.py'",
  });
});

test.each(JOB_NAMES)('the programs for %s need no other file', async (job) => {
  for (const [language, main] of [
    ['cuda', 'int main('],
    ['python', 'def run_cases('],
  ]) {
    const text = read((await jsonHere(`init ${job} --language ${language} -o joined/`)).file);
    expect(text).toContain(main);
    expect(text).not.toMatch(/#include "|from harness/);
  }
});

test('writes into a folder, and makes missing ones', async () => {
  mkdirSync(join(folder, 'old'));
  for (const [output, file] of [
    ['old', 'old/cg.wgsl'],
    ['new/er/', 'new/er/cg.wgsl'],
    ['deep/er/solver.wgsl', 'deep/er/solver.wgsl'],
  ]) {
    expect(await jsonHere(`init cg --language wgsl -o ${output}`)).toMatchObject({ file });
    expect(read(file)).toContain('@compute');
  }
});

test('replaces a file only with --force', async () => {
  const command = `init sum --language wgsl -o ${save('mine.wgsl', 'my work')}`;
  await expectRefusal(command, /mine.wgsl: already exists; give --force/);
  expect(read('mine.wgsl')).toBe('my work');
  await jsonHere(`${command} --force`);
  expect(read('mine.wgsl')).toContain('@compute');

  symlinkSync('nowhere', join(folder, 'link.wgsl'));
  await expectRefusal('init sum --language wgsl -o link.wgsl', /already exists/);
});

test.each([
  ['init fft --language wgsl', /fft.*sum, filter/],
  ['init sum', /--language/],
  ['init sum --language rust', /rust.*wgsl, cuda, typescript, python/],
  ['init sum --language wgsl --output=', /--output is empty/],
  ['init sum --language cuda -o refused/port', /must end in .cu, or in a slash/],
  ...['$my', '`a`', 'a"b', 'a,b', 'a\\', '$my/sum'].map((name) => [
    `init sum --language cuda -o refused/${name}.cu`,
    /nvcc cannot build a file with ".+" in its name/,
  ]),
  ['init sum --language typescript -o refused/port.js', /must end in .ts or .mts/],
  [`init sum --language wgsl -o ${save('plain', '')}/`, /plain: cannot be written: it is a file/],
])('refuses %s', async (args, cause) => {
  await expectRefusal(args, cause);
  expect(existsSync(join(folder, 'refused'))).toBe(false);
});

const SMALL = {
  sum: 'count <= 3000',
  filter: 'count <= 3000',
  bucketize: 'count <= 3000',
  'bucket-max': 'count <= 3000',
  convolve: 'width <= 50, height <= 50',
  cg: 'rows <= 1500',
  segment: 'width <= 50, height <= 50',
};
const FEW = 5;
const hasStarter = (job, language, extension) =>
  existsSync(new URL(`../starters/${language}/${job}${extension}`, import.meta.url));

test('every job has a starter in WGSL and in TypeScript', () => {
  expect(
    JOB_NAMES.filter((job) => !hasStarter(job, 'wgsl', '.wgsl') || !hasStarter(job, 'typescript', '.ts')),
  ).toEqual([]);
});

/** Even a search of small sizes makes hundreds of calls, so a quick run replays its first few cases. */
async function fewCasesOf(job) {
  const cases = join(folder, `${job}-cases`);
  if (existsSync(cases)) return cases;
  const contract = await contractOf(job, {});
  let count = 0;
  for (const { input } of casesOf(contract, { seed: 1, runs: FEW, supports: SMALL[job] })) {
    await writeCase(join(cases, String(count)), contract, input, {});
    if (++count === FEW) break;
  }
  return cases;
}

async function checkQuickly(job, command) {
  const [, ...words] = paste(`printf '%s\\n' ${command}`).stdout.trimEnd().split('\n');
  return trefoilHere([...words, '--runs', '0', '--cases', await fewCasesOf(job)]);
}

describe.each([
  ['wgsl', '.wgsl', hasWebgpu],
  ['cuda', '.cu', hasCuda],
  ['typescript', '.ts', true],
  ['python', '.py', hasNumpy],
])('in %s', (language, extension, canRun) => {
  const jobs = JOB_NAMES.filter((job) => hasStarter(job, language, extension));
  test.runIf(canRun).each(isThorough || runsSlowTests ? jobs : jobs.slice(0, 2))(
    '%s passes the check that init prints',
    { concurrent: isThorough },
    async (job) => {
      const output = awkwardOutput(job, extension);
      const { build, check } = await jsonHere(['init', job, '--language', language, output]);
      if (build) expectSuccess(await pasteAside(build));
      // The corpus makes the whole check of the others' shaders.
      expectSuccess(isThorough && job in SMALL ? await pasteAside(check) : await checkQuickly(job, check));
    },
  );
});

test.runIf(hasNvcc && runsSlowTests).each(['sum', 'layer-norm'])(
  'in cuda, %s builds, and is not blamed where there is no GPU',
  async (job) => {
    const output = awkwardOutput(`hidden ${job}`, '.cu');
    const { build, check } = await jsonHere(['init', job, '--language', 'cuda', output]);
    expectSuccess(paste(build));
    const { status, stdout, stderr } = paste(`export CUDA_VISIBLE_DEVICES=-1; ${check}`);
    expect({ status, stdout }).toEqual({ status: 3, stdout: '' });
    expect(stderr).toMatch(/^trefoil: the port found no CUDA driver or device.*\n$/);
  },
);
