// The program of the process that holds a module or a shader.
import { readFileSync } from 'node:fs';
import { register } from 'node:module';
import { Worker } from 'node:worker_threads';
import { show, TrefoilError } from '@trefoil/core';
import { callPort, type Outcome, thrownText, wantsDevice } from '../check/runner.js';
import { excessOf, isTypedArray, type Lengths } from '../contract/signature.js';
import type { DevicePort } from '../contract/types.js';
import type { CreateHost } from '../webgpu/sanitizer-host.js';
import { HAS_SHELL } from './descendants.js';
import type { Answer, HostedOutcome, HostedPort, Request } from './messages.js';

type Serve = (call: Request['call']) => Promise<HostedOutcome>;

/** Where no shell keeps watch. On a thread of its own, so that a port in an endless loop does not outlive a check that was killed. */
const WATCHDOG = `setInterval(() => {
  if (process.ppid !== ${process.ppid}) process.kill(${process.platform === 'win32' ? '' : '-'}process.pid, 'SIGKILL');
}, 500)`;

// Once a pipe is full, Node.js keeps what is printed for a later turn, which a port in an endless loop never gives it.
for (const stream of [process.stdout, process.stderr])
  (stream as { _handle?: { setBlocking?(isBlocking: boolean): void } })._handle?.setBlocking?.(true);

/** Of anything but typed arrays and primitives, the type is all that a judge needs, and all that is sure to cross. */
function sendable({ output, failures, ...rest }: Outcome, lengths: Lengths = {}): Outcome {
  for (const [name, value] of Object.entries(output ?? {})) {
    const excess = isTypedArray(value) && excessOf(value.length, lengths[name]);
    if (excess) return { failures: [{ message: `${name} ${excess}`, kind: 'bad-output', output: name }] };
  }
  const standIn = (value: unknown): unknown => {
    if (isTypedArray(value) || !['object', 'function', 'symbol'].includes(typeof value) || value === null)
      return value;
    return Array.isArray(value) ? [] : {};
  };
  return {
    ...rest,
    output:
      output && Object.fromEntries(Object.entries(output).map(([name, value]) => [name, standIn(value)])),
    failures: failures.map((failure) => ({ ...failure, got: standIn(failure.got) })),
  };
}

async function onDevices(create: CreateHost, adapter: number | undefined): Promise<Serve> {
  const { requestDevice } = await import('@trefoil/runtime-webgpu');
  const { PORT_FEATURES } = await import('../webgpu/host.js');
  const { deviceCaller } = await import('../webgpu/sanitizer-host.js');
  return deviceCaller(create, () => requestDevice({ adapter, features: PORT_FEATURES }));
}

async function openModule(url: string, adapter: number | undefined): Promise<Serve> {
  // A module may use WebGPU's flags as it loads.
  if (/\bGPU(BufferUsage|MapMode|ShaderStage|TextureUsage)\b/.test(readFileSync(new URL(url), 'utf8')))
    (await import('../webgpu/function-host.js')).provideFlags();
  if (/\.m?ts$/.test(url)) register('./typescript-hooks.js', import.meta.url);
  let module: { default?: unknown; supports?: unknown };
  try {
    module = await import(url);
  } catch (error) {
    const hint = error instanceof SyntaxError && !/\.m?ts$/.test(url) ? '; `node --check` shows where' : '';
    const message = `the port did not load: ${thrownText(error)}${hint}`;
    return async () => ({ failures: [{ message, kind: 'did-not-load' }] });
  }
  const { default: port, supports } = module;
  if (typeof port !== 'function')
    throw new TrefoilError(
      'invalid-file',
      `the module's default export is ${show(port)}, but must be a function`,
    );
  if (supports !== undefined && typeof supports !== 'string')
    throw new TrefoilError(
      'invalid-file',
      `the module's supports is ${show(supports)}, but must be a string such as "count <= 4096"`,
    );
  const own = port as DevicePort<object, unknown>;
  if (!wantsDevice(own))
    return async ({ input, lengths }) =>
      input ? sendable(await callPort(own, input), lengths) : { failures: [], supports };
  const { FunctionHost } = await import('../webgpu/function-host.js');
  const call = await onDevices((device) => new FunctionHost(device, own), adapter);
  return async (request) =>
    request.isLoading
      ? { failures: [], isOnDevice: true }
      : { ...sendable(await call(request), request.lengths), supports };
}

async function openShader(source: string | undefined, adapter: number | undefined): Promise<Serve> {
  const [{ ShaderHost }, { PlanHost }] = await Promise.all([
    import('../webgpu/host.js'),
    import('../webgpu/plan-host.js'),
  ]);
  return onDevices(
    (device) => (source === undefined ? new PlanHost(device) : new ShaderHost(device, source)),
    adapter,
  );
}

function open(port: HostedPort): Promise<Serve> {
  return 'url' in port ? openModule(port.url, port.adapter) : openShader(port.source, port.adapter);
}

const send = process.send?.bind(process) as (answer: Answer) => void;
let opened: Promise<Serve> | undefined;

if (!HAS_SHELL) new Worker(WATCHDOG, { eval: true }).unref();
process.on('message', async ({ id, port, call }: Request) => {
  opened ??= open(port);
  try {
    const outcome = await (await opened)(call);
    // What the port printed is out before its answer is.
    for (const stream of [process.stdout, process.stderr])
      if (stream.writableLength > 0) await new Promise((resolve) => stream.write('', resolve));
    send({ id, outcome });
  } catch (error) {
    if (!(error instanceof TrefoilError)) throw error;
    send({ id, error: { code: error.code, message: error.message } });
  }
});
