// A long-lived program that is sent lists of byte strings on descriptor 3, and answers each with another.
// A message is little-endian u64s, which are the number of strings and their lengths, and then the strings.
import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RunOptions } from '../check/runner.js';
import type { Failure } from '../contract/failure.js';
import { crashOf, type Exit, PortProcess } from './port-process.js';

export type Reply = { printed: string | undefined } & (
  | { frames: Buffer[] }
  | { failure: Failure; exit?: Exit | undefined }
);

/** Gives a function that takes the chunks of one message, and gives its strings after the last. */
function frameReader(): (chunk: Buffer) => Buffer[] | undefined {
  const chunks: Buffer[] = [];
  let [received, wanted] = [0, 8];
  return (chunk) => {
    chunks.push(chunk);
    received += chunk.length;
    if (received < wanted) return undefined;
    const bytes = Buffer.concat(chunks);
    const numberAt = (index: number): number => Number(bytes.readBigUInt64LE(8 * index));
    wanted = 8 + 8 * numberAt(0);
    if (received < wanted) return undefined;
    const frames = Array.from({ length: numberAt(0) }, (_, i) => {
      wanted += numberAt(i + 1);
      return bytes.subarray(wanted - numberAt(i + 1), wanted);
    });
    return received < wanted ? undefined : frames;
  };
}

export class FramedProcess {
  readonly #process: PortProcess;
  readonly #channel: Duplex;
  /** A call that fails ends the process. */
  hasEnded = false;

  constructor(program: string, args: readonly string[]) {
    this.#process = new PortProcess(program, args, { channel: 'pipe' });
    // A write fails only if the process has gone, which its exit tells.
    this.#channel = (this.#process.child.stdio[3] as Duplex).on('error', () => {});
  }

  /** `settleMs` is how long to wait for what is printed about the call after its answer. */
  async call(frames: readonly Uint8Array[], options: RunOptions, settleMs = 0): Promise<Reply> {
    const [own, read] = [this.#process, frameReader()];
    const answered = new Promise<Buffer[] | Exit>((resolve) => {
      this.#channel.on('data', (chunk: Buffer) => {
        const whole = read(chunk);
        if (whole) resolve(settleMs > 0 ? sleep(settleMs, whole) : whole);
      });
      own.whenExited(resolve, () => resolve({ status: 127, signal: null }));
    });
    const header = BigUint64Array.from([frames.length, ...frames.map(({ length }) => length)], BigInt);
    for (const bytes of [new Uint8Array(header.buffer), ...frames]) this.#channel.write(bytes);
    const seen = await own.watch(answered, 1, options);
    this.#channel.removeAllListeners('data');
    if ('result' in seen && Array.isArray(seen.result)) return { frames: seen.result, printed: own.printed };
    await this.close();
    const exit = 'result' in seen ? (seen.result as Exit) : undefined;
    return { failure: 'failure' in seen ? seen.failure : crashOf(exit as Exit), exit, printed: own.printed };
  }

  close(): Promise<void> {
    this.hasEnded = true;
    return this.#process.end();
  }
}
