import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { check, describeReport } from '@trefoil/oracle';
import { modulePort, programPort } from '@trefoil/oracle/node';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { runsSlowTests } from '../../../test-support/effort.js';
import { folder, right, save, shift } from './ports.js';

const quick = { seed: 1, runs: 5 };
const quoted = (path) => `'${path.replaceAll("'", "'\\''")}'`;

/** A process that has ended but is not yet collected does not count. */
function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

describe('a module', () => {
  const checkText = (text, options, extension) =>
    check(shift, modulePort(save(text, extension)), { ...quick, ...options });

  test('may be TypeScript, log a little, and declare its sizes', async () => {
    const text = `export const supports: string = 'count <= 100';
      export default (input: { values: Int32Array }): object => { console.log('called'); return (${right})(input); };`;
    expect(await checkText(text, {}, 'ts')).toMatchObject({
      verdict: 'pass',
      coverage: { sizes: { count: { most: 100 } } },
    });
  });

  test.each([
    ['throw new Error("boom")', 'threw', /the port threw: boom/],
    ['throw Object.create(null)', 'threw', /the port threw: an Object/],
    ['process.exit(0)', 'crashed', /exited with status 0/],
    [
      'console.error("dying"); process.kill(process.pid, "SIGKILL")',
      'crashed',
      /ended by SIGKILL.*printed\n +dying/s,
    ],
    ['for (;;);', 'timed-out', /hangs/],
    ['return new Promise(() => {})', 'timed-out', /hangs/],
    ['for (;;) console.log("x".repeat(999))', 'noisy', /prints noise/],
    ['return {}', 'bad-output', /shifted is missing/],
    ['return { shifted: [1], more() {} }', 'bad-output', /shifted is an Array, but must be an Int32Array/],
    ['return { shifted: new Float32Array(values.length) }', 'bad-output', /a Float32Array/],
    [
      'return { shifted: values.subarray(1) }',
      'bad-output',
      /of 0 elements, but must be an Int32Array of one/,
    ],
    ['return { shifted: values.fill(values[0] + 3) }', 'modified-input', /values was modified/],
  ])('that does `%s` fails as %s', async (body, kind, message) => {
    const options = kind === 'timed-out' ? { timeoutMs: 3000 } : { explains: kind !== 'crashed' };
    const report = await checkText(`export default ({ values }) => { ${body} }`, options);
    expect(report.counterexample.failures[0].kind).toBe(kind);
    expect(describeReport(report)).toMatch(message);
  });

  test.each(['.js', '', '.ts'])('in TypeScript may import another as "name%s"', async (extension) => {
    const name = basename(save(`export default ${right}; type Unused = 1;`, 'ts'), '.ts');
    const report = await checkText(
      `export { default } from './${name}${extension}';`,
      { supports: 'count == 1' },
      'ts',
    );
    expect(report.verdict).toBe('pass');
  });

  test('that does not load fails, and one that is no port is refused', async () => {
    expect((await checkText('export default (')).counterexample.failures[0].kind).toBe('did-not-load');
    await expect(checkText('export const port = 1')).rejects.toThrow(/default export is undefined/);
    expect(() => modulePort(join(folder, 'none.js'))).toThrow(/no such file/);
  });

  test('that finds no CUDA device is not judged', () =>
    expect(
      checkText('export default () => { throw new Error("CUDA_ERROR_NO_DEVICE"); }'),
    ).rejects.toMatchObject({
      code: 'backend-unavailable',
    }));

  test('that never clears its total is run anew to show it', async () => {
    const { counterexample } = await checkText(`let calls = 0;
      export default ({ values, step }) => (${right})({ values, step: step + calls++ });`);
    expect(counterexample.patterns[0]).toMatch(/state is left/);
    expect(counterexample.previous.values).toHaveLength(0);
  });

  test('that returns far too many elements is refused before they cross', async () => {
    const { counterexample } = await checkText('export default () => ({ shifted: new Int32Array(1e8) })', {
      explains: false,
    });
    expect(counterexample.failures).toMatchObject([
      { kind: 'bad-output', message: expect.stringContaining('has 100000000 elements') },
    ]);
    expect(counterexample.output).toBeUndefined();
  });

  test.runIf(process.platform === 'linux')(
    'leaves no process behind, even one that it detached with an environment of its own',
    async () => {
      const pids = join(folder, 'pids');
      const report = await checkText(
        `import { spawn } from 'node:child_process';
      import { writeFileSync } from 'node:fs';
      const children = [false, true].map((detached) => spawn('sleep', ['60'], { detached, env: {}, stdio: 'inherit' }).pid);
      writeFileSync(${JSON.stringify(pids)}, JSON.stringify([process.pid, ...children]));
      export default ${right};`,
      );
      expect(report.verdict).toBe('pass');
      await vi.waitFor(() =>
        expect(JSON.parse(readFileSync(pids, 'utf8')).map(isRunning)).toEqual([false, false, false]),
      );
    },
  );
});

describe.skipIf(process.platform === 'win32')('a program', () => {
  const formats = new URL('../../formats/dist/npy/', import.meta.url).href;
  const log = join(folder, 'starts');
  /** `body` runs for each folder, before its output is written. */
  const program = (body = '', folders = 'process.argv.slice(2)') =>
    `node ${quoted(
      save(`import fs from 'node:fs';
      import { readNpy } from '${formats}read.js';
      import { writeNpy, writeNpyHeader } from '${formats}write.js';
      fs.appendFileSync(${JSON.stringify(log)}, '.');
      for (const folder of ${folders}) {
        const write = (name, array) => fs.writeFileSync(folder + '/' + name + '.npy', writeNpy(array));
        const claim = (name, dtype, path = folder + '/' + name + '.npy') => {
          fs.writeFileSync(path, writeNpyHeader(dtype, 2 ** 30));
          fs.truncateSync(path, fs.statSync(path).size + 2 ** 32);
        };
        const { step } = JSON.parse(fs.readFileSync(folder + '/case.json')).parameters;
        const values = readNpy(fs.readFileSync(folder + '/values.npy')).data;
        let shifted = values.map((value) => value + step);
        ${body};
        write('shifted', shifted);
      }`),
    )}`;
  const checkCommand = (command, options) =>
    check(shift, programPort(shift, command), { ...quick, ...options });

  test('gets its cases in a few batches', async () => {
    writeFileSync(log, '');
    const { verdict, cases } = await checkCommand(program('console.log(folder)'), { runs: 60 });
    expect(verdict).toBe('pass');
    expect(cases).toBeGreaterThan(100);
    expect(readFileSync(log, 'utf8').length).toBeLessThan(8);
  });

  test.runIf(runsSlowTests)('that crashes on some cases is shrunk to the least', async () => {
    const { counterexample } = await checkCommand(
      program('if (values.length > 2) process.kill(process.pid, "SIGSEGV")'),
    );
    expect(counterexample).toMatchObject({
      sizes: { count: 3 },
      failures: [{ message: expect.stringContaining('SIGSEGV') }],
    });
  });

  test.each([
    ['continue', /shifted.npy is missing/],
    ['shifted = Float64Array.from(shifted)', /holds float64, but must hold int32/],
    ['shifted = shifted.subarray(1)', /but must be an Int32Array of/],
    [
      'fs.writeFileSync(folder + "/shifted.npy", writeNpy(Int32Array.of(1, 2)).subarray(0, -3)); continue',
      /truncated/,
    ],
    // Node.js refuses to read so large a file, so only its header can give these messages.
    ['claim("shifted", "int32"); continue', /shifted.npy has 1073741824 elements, but no right one has more/],
    ['claim("shifted", "uint32"); continue', /holds uint32, but must hold int32/],
    ['write("values", shifted)', /values was modified/],
    ['process.exitCode = 3', /exited with status 3/],
    ['console.log("x".repeat(1e6))', /prints noise/],
  ])('that does `%s` fails with its cause', async (body, message) => {
    expect(describeReport(await checkCommand(program(body), { explains: false }))).toMatch(message);
  });

  test('that heeds only its first folder fails', async () => {
    expect(describeReport(await checkCommand(program('', '[process.argv[2]]'), { explains: false }))).toMatch(
      /is missing.*outputs in 1 of the \d+ folders/s,
    );
  });

  test('that hangs is ended, with its children', async () => {
    const pid = join(folder, 'pid');
    const report = await checkCommand(`sleep 60 & echo $! > ${quoted(pid)}; wait; :`, { timeoutMs: 500 });
    expect(report.counterexample.failures[0].kind).toBe('timed-out');
    await vi.waitFor(() => expect(isRunning(Number(readFileSync(pid, 'utf8')))).toBe(false));
  });

  describe.runIf(process.platform === 'linux')(
    'that starts a daemon with no parent and no environment',
    () => {
      const daemon = (pid) => `(env -i setsid sleep 60 >/dev/null 2>&1 & echo $! > ${quoted(pid)});`;
      const pidIn = (path) =>
        vi.waitFor(() => Number(/\d+(?=\n)/.exec(readFileSync(path, 'utf8'))[0]), 10_000);

      test('ends with it, and no other process does', async () => {
        const [path, bystander] = [
          join(folder, 'daemon'),
          spawn('sleep', ['60'], { detached: true, env: {} }),
        ];
        onTestFinished(() => bystander.kill());
        await checkCommand(`${daemon(path)} :`, { explains: false });
        const pid = await pidIn(path);
        await vi.waitFor(() => expect([pid, bystander.pid].map(isRunning)).toEqual([false, true]));
      });

      test('ends with it if the check is killed', async () => {
        const path = join(folder, 'orphan');
        const script = `import { PortProcess } from '${new URL('../dist/node/port-process.js', import.meta.url)}';
        new PortProcess('sh', ['-c', ${JSON.stringify(`${daemon(path)} sleep 60`)}]);`;
        const checker = spawn(process.execPath, [save(script)]);
        const pid = await pidIn(path).finally(() => checker.kill('SIGKILL'));
        await vi.waitFor(() => expect(isRunning(pid)).toBe(false), 5000);
      });
    },
  );

  test.runIf(runsSlowTests)('that hangs before it writes anything is blamed on the right case', async () => {
    const only = [1, 2, 3, 4, 5, 6].map((count) => ({
      name: `${count}`,
      input: () => shift.typical({ count }, 1),
    }));
    const hangs =
      'if (process.argv.slice(2).some((own) => readNpy(fs.readFileSync(own + "/values.npy")).data.length === 5)) for (;;);';
    expect((await checkCommand(program(hangs), { only, timeoutMs: 3000 })).counterexample.sizes).toEqual({
      count: 5,
    });
  });

  test.each([
    ['CUDA driver version is insufficient for CUDA runtime version', 1],
    ['CUDA error at a.cu:9 code=100(cudaErrorNoDevice)', 0],
    ['error while loading shared libraries: libcuda.so.1: cannot open shared object file', 127],
    ['cupy_backends.cuda.api.runtime.CUDARuntimeError: cudaErrorInsufficientDriver: CUDA driver', 1],
    ['RuntimeError: 0 active drivers ([]). There should only be one.', 1],
    ['AssertionError: libcuda.so cannot found!', 1],
    ['CUDA driver library cannot be found.', 1],
    ['RuntimeError: Found no NVIDIA driver on your system.', 1],
  ])('that says "%s" is not judged', (line, status) =>
    expect(checkCommand(`echo '${line}' >&2; exit ${status}; :`)).rejects.toMatchObject({
      code: 'backend-unavailable',
      message: expect.stringContaining(line),
    }),
  );

  test('that does without CUDA is blamed for its own crash', async () => {
    const body = 'console.error("cudaErrorNoDevice: on the CPU"); if (values.length > 20) process.exit(1)';
    const { counterexample } = await checkCommand(program(body), { explains: false });
    expect(counterexample.failures[0].kind).toBe('crashed');
  });

  test('that does not exist is bad usage', () =>
    expect(checkCommand('./no-such-port')).rejects.toThrow(/did not start.*not found/));
});
