// The host's loops in WASM. Each matrix gets a memory of its own, which never grows, so that its arrays stay valid, and
// which is collected with them.
import type { CsrMatrix } from '@trefoil/core';
import { compile, LoopMemory } from '@trefoil/runtime-wasm/internal';
import { embedded } from '../generated/wasm.js';
import { type Host, PLAIN_HOST, WASM_HOST_FROM_ENTRIES } from '../host.js';

/** Addresses for a multigrid set-up with all its upper bounds. Only pages that are touched take memory. */
const BYTES_PER_ENTRY = 128;
const BYTES_PER_ROW = 200;

function createHost(module: WebAssembly.Module, byteLength: number): Host {
  const memory = new LoopMemory(module, PLAIN_HOST.loops, byteLength);
  return {
    loops: memory.loops,
    words: (length) => memory.take<Uint32Array>(Uint32Array, length),
    doubles: (length) => memory.take<Float64Array>(Float64Array, length),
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
