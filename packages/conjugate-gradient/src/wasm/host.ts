// The host's loops in WASM. Each matrix gets a memory of its own, which never grows, so that its arrays stay valid, and
// which is collected with them.
import type { CsrMatrix } from '@trefoil/core';
import { compile, MAX_PAGES, PAGE_BYTES } from '@trefoil/runtime-wasm/internal';
import { embedded } from '../generated/wasm.js';
import { type Host, PLAIN_HOST, WASM_HOST_FROM_ENTRIES } from '../host.js';

type Loop = (...args: unknown[]) => number;

/** Addresses for a multigrid set-up with all its upper bounds. Only pages that are touched take memory. */
const BYTES_PER_ENTRY = 128;
const BYTES_PER_ROW = 200;
const ALIGNMENT = 64;
/** Compilers assume that the lowest addresses hold nothing. */
const FIRST_ADDRESS = 4096;

function createHost(module: WebAssembly.Module, byteLength: number): Host {
  const pages = Math.min(MAX_PAGES, Math.ceil(byteLength / PAGE_BYTES) + 1);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  const { buffer } = memory;
  let next = FIRST_ADDRESS;
  // An array that no longer fits is an ordinary one, and a loop that is given one runs as JavaScript.
  const allocator =
    <Array>(
      Class: {
        new (length: number): Array;
        new (buffer: ArrayBuffer, offset: number, length: number): Array;
      },
      bytes: number,
    ) =>
    (length: number): Array => {
      const start = next;
      if (start + length * bytes > buffer.byteLength) return new Class(length);
      next += ALIGNMENT * Math.ceil((length * bytes) / ALIGNMENT);
      return new Class(buffer, start, length);
    };
  const bind = ([name, plain]: [string, unknown]): [string, Loop] => [
    name,
    (...args) =>
      args.every((arg) => !ArrayBuffer.isView(arg) || arg.buffer === buffer)
        ? (exports[name] as Loop)(...args.map((arg) => (ArrayBuffer.isView(arg) ? arg.byteOffset : arg)))
        : (plain as Loop)(...args),
  ];
  return {
    loops: Object.fromEntries(Object.entries(PLAIN_HOST.loops).map(bind)) as unknown as Host['loops'],
    words: allocator<Uint32Array>(Uint32Array, 4),
    doubles: allocator<Float64Array>(Float64Array, 8),
  };
}

/** Where WASM or that much address space cannot be had, the host is the plain one, whose results are the same. */
export async function loadHosts(): Promise<(matrix: unknown) => Host> {
  const module = await compile(embedded, false).catch(() => undefined);
  return (matrix) => {
    const { values, rowOffsets } = (matrix ?? {}) as Partial<CsrMatrix>;
    const [entries, rows] = [values?.length ?? 0, rowOffsets?.length ?? 0];
    if (!module || !(entries >= WASM_HOST_FROM_ENTRIES)) return PLAIN_HOST;
    try {
      return createHost(module, BYTES_PER_ENTRY * entries + BYTES_PER_ROW * rows);
    } catch (error) {
      if (error instanceof RangeError) return PLAIN_HOST;
      throw error;
    }
  };
}
