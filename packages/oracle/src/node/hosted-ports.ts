// Modules and shaders run in a Node.js process of their own, which can be ended whatever they do.
import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { totalmem } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { TrefoilError } from '@trefoil/core';
import { checkOptionNames } from '@trefoil/core/internal';
import type { AsyncContract } from '../contract.js';
import type { Runner, RunOptions } from '../runner.js';
import { SANITIZER_SETTINGS, type SanitizerSettings, shaderRunner } from '../webgpu/runner.js';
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

/** An ES module, in JavaScript or TypeScript, whose default export is the port. It may also export `supports`. */
export function modulePort<Input extends object>(file: string | URL): Runner<Input> {
  const url = file instanceof URL ? file : pathToFileURL(file);
  const found = statSync(url, { throwIfNoEntry: false });
  if (!found?.isFile())
    throw new TrefoilError(
      'invalid-file',
      `${file}: ${found ? 'it is a folder, not a file' : 'there is no such file'}`,
    );
  const host = new Host({ url: url.href });
  let loaded: HostedOutcome | undefined;
  return {
    async open(options) {
      loaded = await host.call({}, options);
      return loaded;
    },
    async run([input], options) {
      if (!loaded?.failures.length)
        return [await host.call({ input, lengths: options.lengths?.[0] }, options)];
      const failures = loaded.failures.map(({ message, kind }) => ({
        message: kind === 'did-not-load' ? message : `while it was loaded, ${message}`,
        kind: 'did-not-load' as const,
      }));
      return [{ failures, printed: loaded.printed }];
    },
    close: () => host.close(),
  };
}

/** A shader as a port, in a process of its own. `adapter` is an index into `describeAdapters()`. */
export function isolatedShaderPort<Input extends object>(
  contract: AsyncContract<Input, object>,
  source: string,
  options: SanitizerSettings & { adapter?: number | undefined } = {},
): Runner<Input> {
  checkOptionNames(options, ['adapter', ...SANITIZER_SETTINGS], { device: 'adapter' });
  const host = new Host({ source, adapter: options.adapter });
  return {
    ...shaderRunner(contract, source, (call, limits) => host.call(call, limits), {
      ...options,
      isAdapterNamed: options.adapter !== undefined,
    }),
    close: () => host.close(),
  };
}
