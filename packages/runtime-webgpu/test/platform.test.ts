import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { hasWebgpu } from '../../../test-support/backends.js';
import { describeAdapters } from '../dist/index.js';
import { DAWN_NEEDS, whyDawnDidNotLoad } from '../dist/platform/dawn-needs.js';

const binaryOf = (name) => new URL(`../node_modules/webgpu/dist/${name}/dawn.node`, import.meta.url);
const runtime = new URL('../dist/index.js', import.meta.url).href;
const node = (script, env) =>
  spawnSync(process.execPath, ['--input-type=module', '-e', script], {
    encoding: 'utf8',
    env: { ...process.env, ...env },
  });

// An installation may keep only its own platform's binary.
test.runIf(existsSync(binaryOf('linux-x64')))("Dawn's binary for Linux needs what the messages say", () => {
  const linux = readFileSync(binaryOf('linux-x64'), 'latin1');
  const newest = (pattern) =>
    linux
      .match(pattern)
      .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
      .at(-1);
  expect(DAWN_NEEDS).toMatchObject({
    glibc: newest(/(?<=\0GLIBC_)[\d.]+/g),
    glibcxx: newest(/(?<=\0GLIBCXX_)[\d.]+/g),
  });
});

test.runIf(existsSync(binaryOf('darwin-universal')))('and so does its binary for macOS', () => {
  const mac = readFileSync(binaryOf('darwin-universal'));
  // LC_BUILD_VERSION for macOS, with one tool. The version's major number is its upper half.
  const command = mac.indexOf(Buffer.from(Uint32Array.of(0x32, 32, 1).buffer));
  expect(DAWN_NEEDS.macos).toBe(String(mac.readUInt16LE(command + 14)));
});

test('the manual says the same', () => {
  const manual = readFileSync(new URL('../../../docs/backends.md', import.meta.url), 'utf8');
  for (const need of [
    `glibc ${DAWN_NEEDS.glibc}`,
    `GLIBCXX_${DAWN_NEEDS.glibcxx}`,
    `macOS ${DAWN_NEEDS.macos}`,
  ])
    expect(manual).toContain(need);
});

test.each([
  ['linux', 'ERR_DLOPEN_FAILED', "libc.so.6: version `GLIBC_2.34' not found", /needs at least glibc 2\.34/],
  ['darwin', 'ERR_DLOPEN_FAILED', 'dlopen(dawn.node, 0x0001): Symbol not found', /needs at least macOS 26$/],
  ['freebsd', 'MODULE_NOT_FOUND', "Cannot find module 'dist/freebsd-x64/dawn.node'", /no binary for freebsd/],
  ['linux', 'ERR_MODULE_NOT_FOUND', "Cannot find package 'webgpu'", /install the npm package/],
])('on %s, the cause of %s is named', (platform, code, message, words) => {
  expect(whyDawnDidNotLoad(Object.assign(new Error(message), { code }), platform)).toMatch(words);
});

test('of two adapters without names, the fast one is taken', () => {
  const { stdout, stderr } = node(`
    const info = { vendor: '', architecture: '', device: '', description: '' };
    const requestAdapter = async ({ powerPreference }) => ({ info, limits: {}, features: new Set(), requestDevice: async () => powerPreference });
    Object.defineProperty(globalThis, 'navigator', { value: { gpu: { requestAdapter } } });
    console.log(await (await import('${runtime}')).requestDevice());`);
  expect(stdout, stderr).toBe('high-performance\n');
});

test.runIf(hasWebgpu)('a worker that is stopped as the manual says leaves its process alive', async () => {
  const worker = `
    import { parentPort } from 'node:worker_threads';
    import { getDevice, Session } from '${runtime}';
    const stop = new AbortController();
    parentPort.once('message', () => stop.abort());
    const read = (session) => (parentPort.postMessage('busy'), session.read(session.buffer('any', 2 ** 22), 2 ** 22));
    while (!stop.signal.aborted) await Session.run(await getDevice(), read, stop.signal).catch(() => {});`;
  const [{ source }] = await describeAdapters();
  const { status, stdout, stderr } = node(
    `import { Worker } from 'node:worker_threads';
    const worker = new Worker(new URL(${JSON.stringify(`data:text/javascript,${encodeURIComponent(worker)}`)}), { execArgv: [] });
    worker.once('message', () => worker.postMessage('stop')).on('exit', (code) => console.log('ended', code));`,
    source.endsWith('.json') ? { VK_DRIVER_FILES: source } : {},
  );
  expect([status, stdout], stderr).toEqual([0, 'ended 0\n']);
});
