import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { runsSlowTests } from '../../../test-support/effort.js';
import { bin, expectRefusal, folder, save, trefoil } from './trefoil.js';

/** Its shader has a race if a subgroup has fewer lanes than `lanes`. */
save(
  'job.cjs',
  `module.exports = async (gpu, lanes = 256) => {
    const device = await (await gpu.requestAdapter()).requestDevice({ requiredFeatures: ['subgroups'] });
    const module = device.createShaderModule({ code: \`enable subgroups; var<workgroup> last: u32;
      @compute @workgroup_size(8) fn main(@builtin(subgroup_size) size: u32) { if (size < \${lanes}) { last = size; } }\` });
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(device.createComputePipeline({ label: '<a & b>', layout: 'auto', compute: { module } }));
    pass.dispatchWorkgroups(GPUBufferUsage.MAP_READ);
    pass.end();
    device.queue.submit([encoder.finish()]);
    await device.queue.onSubmittedWorkDone();
  };`,
);
const RACE = "require('./job.cjs')(navigator.gpu)";
const sanitize = (flags, ...command) =>
  trefoil(['sanitize', ...flags.split(' ').filter(Boolean), '--', ...command]);
const evaluate = (flags, script) => sanitize(flags, process.execPath, '-e', script);

test('every way to WebGPU leads to the sanitizer, in workers and children too', () => {
  save('worker.mjs', "import job from './job.cjs'; import { create } from 'webgpu'; await job(create([]));");
  save(
    'app.mjs',
    `import { execSync } from 'node:child_process'; import { Worker } from 'node:worker_threads';
    import job from './job.cjs';
    await job(navigator.gpu);
    await job((await import('webgpu')).create([]));
    new Worker('./worker.mjs', { env: {} });
    new Worker("require('./job.cjs')(require('webgpu').create([]))", { eval: true });
    execSync('"${process.execPath}" worker.mjs');
    console.log('done', process.argv.slice(2));`,
  );
  const { status, stdout, stderr } = sanitize('--json', process.execPath, 'app.mjs', '--json', '--version');
  expect(JSON.parse(stdout), stderr).toMatchObject({
    dispatches: 5,
    status: 0,
    findings: [{ kind: 'race', count: 35 }],
  });
  expect(stderr).toContain("done [ '--json', '--version' ]");
  expect(status).toBe(1);
});

test.each(['forks', 'threads'])('it runs vitest on %s', (pool) => {
  const require = createRequire(import.meta.url);
  const [vitest, webgpu] = [
    join(dirname(require.resolve('vitest/package.json')), 'vitest.mjs'),
    require.resolve('webgpu'),
  ];
  save(
    'own.test.mjs',
    `import job from './job.cjs'; import { create } from ${JSON.stringify(webgpu)}; test('job', () => job(create([])));`,
  );
  const { stdout, stderr } = sanitize(
    '--json',
    process.execPath,
    vitest,
    'run',
    '--globals',
    `--pool=${pool}`,
  );
  expect(JSON.parse(stdout), stderr).toMatchObject({
    dispatches: 1,
    status: 0,
    findings: [{ kind: 'race' }],
  });
});

test('it runs once for each subgroup size, and writes text and JUnit', () => {
  const { status, stdout, stderr } = evaluate(
    '--subgroup-size 4,32 -o faults.xml',
    "require('./job.cjs')(navigator.gpu, 32); console.log('own')",
  );
  expect({ status, stdout }).toEqual({ status: 1, stdout: 'own\nown\n' });
  expect(stderr).toMatch(
    /^race: last is written .*\^{4} written by.*size 4: 1 finding.*size 32: no findings.*1 finding in 2 dispatches\n$/ms,
  );
  expect(readFileSync(join(folder, 'faults.xml'), 'utf8')).toMatch(
    /failures="1".*race in &lt;a &amp; b&gt;, line 2/s,
  );
});

test("without findings the status is the program's, and no dispatch is a warning", () => {
  const allowed = evaluate('--allow race:last', `${RACE}.then(() => process.exit(7))`);
  expect(allowed).toMatchObject({
    status: 7,
    stderr: expect.stringMatching(/no findings in 1 dispatch; 1 allowed/),
  });
  expect(evaluate('', '1')).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/warning: .* no dispatch/),
  });
});

test('a program that is stopped still gets its report', async () => {
  const script = `${RACE}.then(() => { console.log('ready'); setInterval(() => {}, 1000); })`;
  const child = spawn(
    process.execPath,
    [bin, 'sanitize', '-o', 'stopped.json', '--', process.execPath, '-e', script],
    { cwd: folder },
  );
  await once(child.stdout, 'data');
  child.kill('SIGTERM');
  expect(await once(child, 'exit')).toEqual([1, null]);
  expect(JSON.parse(readFileSync(join(folder, 'stopped.json'), 'utf8'))).toMatchObject({
    status: 143,
    findings: [{ kind: 'race' }],
  });
});

test.each([
  ['-- no-such-program', /"no-such-program" did not start: there is no such program/],
  ['--subgroup-size 32,12 -- node', /is 12, but must be one of 4, 8/],
  ['--allow races -- node', /the kind to allow/],
  ['-o report.html -- node', /must end in .xml \(JUnit\) or .json/],
])('sanitize %s is refused', (args, cause) => expectRefusal(`sanitize ${args}`, cause));

test.runIf(process.platform === 'linux' && runsSlowTests)(
  'with no adapter, a check runs on the sanitizer alone and says so',
  () => {
    const right = readFileSync(new URL('../starters/wgsl/sum.wgsl', import.meta.url), 'utf8');
    const checking = (source, more = '') =>
      trefoil(`check sum --wgsl ${save('sum.wgsl', source)} --runs 2 --seed 1${more}`, {
        env: { VK_DRIVER_FILES: '/nowhere.json' },
      });
    expect(checking(right)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/too large for the sanitizer.*the sanitizer alone \(no WebGPU/s),
    });
    const withSubgroups = `enable subgroups;\n${right}`;
    expect(checking(withSubgroups, ' --subgroup-size none').stderr).toMatch(
      /no case could be tried: [^;]*subgroups/,
    );
    expect(checking(right.replaceAll('workgroupBarrier();', ''))).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/Cause\n +race: /),
    });
    expect(checking(right, ' --device 0').status).toBe(3);
  },
);
