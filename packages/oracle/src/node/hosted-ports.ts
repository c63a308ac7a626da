// Modules and shaders run in a Node.js process of their own, which can be ended whatever they do.
import { randomUUID } from 'node:crypto';
import { totalmem } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { TrefoilError } from '@trefoil/core';
import { checkOptionNames } from '@trefoil/core/internal';
import type { Runner, RunOptions } from '../check/runner.js';
import type { AsyncContract } from '../contract/types.js';
import { type CallShader, deviceRunner, shaderRunner } from '../webgpu/runner.js';
import { SANITIZER_SETTINGS, type SanitizerSettings, type ShaderSettings } from '../webgpu/settings.js';
import { requireFile } from './load-module.js';
import type { Answer, HostedOutcome, HostedPort, Request } from './messages.js';
import { watchForMissingCuda } from './missing-cuda.js';
import { crashOf, PortProcess } from './port-process.js';

const HOST = fileURLToPath(new URL('./host-main.js', import.meta.url));

class Host {
  readonly #port: HostedPort;
  readonly #requireCuda = watchForMissingCuda();
  #process: PortProcess | undefined;

  constructor(port: HostedPort) {
    this.#port = port;
  }

  async call(call: Request['call'], options: RunOptions): Promise<HostedOutcome> {
    // A port that keeps plain arrays needs more than Node.js's usual heap for the largest cases.
    const heap = `--max-old-space-size=${Math.floor(totalmem() / 2 ** 21)}`;
    this.#process ??= new PortProcess(process.execPath, [heap, HOST], { channel: 'ipc' });
    const own = this.#process;
    const id = randomUUID();
    let listen: (answer: Answer) => void = () => {};
    const answered = new Promise<Answer>((resolve, reject) => {
      listen = (answer) => answer?.id === id && resolve(answer);
      own.whenExited((exit) => resolve({ id, outcome: { failures: [crashOf(exit)] } }), reject);
    });
    own.child.on('message', listen);
    // A send fails only if the process has gone, which its exit tells.
    own.child.send({ id, port: this.#port, call } satisfies Request, () => {});
    const seen = await own.watch(
      answered.then((answer) => nextTurn(answer)),
      1,
      options,
    );
    own.child.off('message', listen);
    const { outcome, error }: Omit<Answer, 'id'> =
      'result' in seen ? seen.result : { outcome: { failures: [seen.failure] } };
    if (error) throw new TrefoilError(error.code, error.message);
    const hasEnded = outcome?.failures.some(
      ({ kind }) => kind === 'crashed' || kind === 'timed-out' || kind === 'noisy',
    );
    if (hasEnded) await this.close();
    const failures = outcome?.failures ?? [];
    const said = [own.printed, ...failures.map(({ message }) => message)].join('\n');
    // Loading gives no output, and tells nothing unless it fails.
    if (outcome?.output || failures.length > 0) this.#requireCuda(said, outcome?.output !== undefined);
    return { ...(outcome as HostedOutcome), printed: own.printed };
  }

  async close(): Promise<void> {
    const own = this.#process;
    this.#process = undefined;
    await own?.end();
  }
}

export interface AdapterSetting {
  /** An index into `describeAdapters()`. */
  adapter?: number | undefined;
}

/** An ES module, in JavaScript or TypeScript, whose default export is the port. It may also export `supports`. */
export function modulePort<Input extends object>(
  file: string | URL,
  options: SanitizerSettings & AdapterSetting = {},
): Runner<Input> {
  checkOptionNames(options, ['adapter', ...SANITIZER_SETTINGS], { device: 'adapter' });
  const path = requireFile(file);
  const host = new Host({
    url: (file instanceof URL ? file : pathToFileURL(path)).href,
    adapter: options.adapter,
  });
  let device: string | undefined;
  // A module keeps pipelines from call to call, so each device has a process of its own.
  const call: CallShader = async (own, limits) => {
    const wanted = JSON.stringify(own.sanitizer ?? 'adapter');
    if (wanted !== (device ?? wanted)) await host.close();
    device = wanted;
    return host.call({ ...own, lengths: limits.lengths?.[0] }, limits);
  };
  const onDevice = deviceRunner<Input>(
    call,
    { ...options, isAdapterNamed: options.adapter !== undefined },
    { run: (input, own) => own({ input }) },
  );
  let loaded: HostedOutcome | undefined;
  return {
    get sanitized() {
      return loaded?.isOnDevice ? onDevice.sanitized : undefined;
    },
    async open(limits) {
      loaded = await host.call({ isLoading: true }, limits);
      return (loaded.isOnDevice && onDevice.open?.(limits)) || loaded;
    },
    async run([input], limits) {
      if (!loaded?.failures.length) return onDevice.run([input], limits);
      const failures = loaded.failures.map(({ message, kind }) => ({
        message: kind === 'did-not-load' ? message : `while it was loaded, ${message}`,
        kind: 'did-not-load' as const,
      }));
      return [{ failures, printed: loaded.printed }];
    },
    close: () => host.close(),
  };
}

/** A shader as a port, in a process of its own. */
export function isolatedShaderPort<Input extends object>(
  contract: AsyncContract<Input, object>,
  source: string,
  options: ShaderSettings & AdapterSetting = {},
): Runner<Input> {
  checkOptionNames(options, ['adapter', 'launch', ...SANITIZER_SETTINGS], { device: 'adapter' });
  const { adapter, launch } = options;
  const host = new Host({ source: launch ? undefined : source, adapter });
  return {
    ...shaderRunner(contract, source, (call, limits) => host.call(call, limits), {
      ...options,
      isAdapterNamed: adapter !== undefined,
    }),
    close: () => host.close(),
  };
}
