import { ALIGNMENT, FIRST_ADDRESS } from './arena.js';
import { FixedMemory } from './fixed-memory.js';

type Loop = (...args: unknown[]) => number;

export interface ArrayClass<Array> {
  readonly BYTES_PER_ELEMENT: number;
  new (length: number): Array;
  new (buffer: ArrayBuffer, offset: number, length: number): Array;
}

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
    const { buffer, exports } = new FixedMemory(module, byteLength, false);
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
