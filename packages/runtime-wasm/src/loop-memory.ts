import { MAX_PAGES, PAGE_BYTES } from './arena.js';

type Loop = (...args: unknown[]) => number;

interface ArrayClass<Array> {
  readonly BYTES_PER_ELEMENT: number;
  new (length: number): Array;
  new (buffer: ArrayBuffer, offset: number, length: number): Array;
}

const ALIGNMENT = 64;
/** Compilers assume that the lowest addresses hold nothing. */
const FIRST_ADDRESS = 4096;

/**
 * For loops that are both TypeScript and AssemblyScript. It never grows, so its arrays stay valid. An array that no
 * longer fits is an ordinary one, and a loop that is given one runs as JavaScript.
 */
export class LoopMemory<Loops extends object> {
  readonly loops: Loops;
  /** The bytes given out. Setting it back gives them out again, with what they hold. */
  used = 0;
  readonly #buffer: ArrayBuffer;

  /** Throws a RangeError where that much address space cannot be had. */
  constructor(module: WebAssembly.Module, plainLoops: Loops, byteLength: number) {
    const pages = Math.min(MAX_PAGES, Math.ceil(byteLength / PAGE_BYTES) + 1);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    const { exports } = new WebAssembly.Instance(module, { env: { memory } });
    const { buffer } = memory;
    const bind = ([name, plain]: [string, Loop]): [string, Loop] => [
      name,
      (...args) =>
        args.every((arg) => !ArrayBuffer.isView(arg) || arg.buffer === buffer)
          ? (exports[name] as Loop)(...args.map((arg) => (ArrayBuffer.isView(arg) ? arg.byteOffset : arg)))
          : plain(...args),
    ];
    this.loops = Object.fromEntries(Object.entries(plainLoops).map(bind)) as Loops;
    this.#buffer = buffer;
  }

  take<Array>(Class: ArrayClass<Array>, length: number): Array {
    const start = FIRST_ADDRESS + this.used;
    const bytes = length * Class.BYTES_PER_ELEMENT;
    if (start + bytes > this.#buffer.byteLength) return new Class(length);
    this.used += ALIGNMENT * Math.ceil(bytes / ALIGNMENT);
    return new Class(this.#buffer, start, length);
  }
}
