// A cut's loops in WASM. All trees take turns in one memory, since touching a new one takes longer than the cut.
import { compile, LoopMemory } from '@trefoil/runtime-wasm/internal';
import { embedded } from '../generated/cuts-wasm.js';
import { type Host, type HostFor, PLAIN_HOST } from '../host.js';
import type { Job } from '../job.js';

/** Addresses for the most that any cut takes. Only pages that are touched take memory. */
const BYTES_PER_VERTEX = 128;
/** Sizes double from here, so that few trees need a new memory. */
const LEAST_VERTICES = 2 ** 16;
/** A memory for more is let go once it has been idle for a while. */
const MOST_KEPT_VERTICES = 2 ** 22;
const IDLE_MS = 5000;

type Memory = LoopMemory<Host['loops']>;

/** `hosts` has only the job whose turn it is. */
let kept: { memory: Memory; vertexCount: number; hosts: WeakMap<Job, Host> } | undefined;
let idleTimer: ReturnType<typeof setTimeout> | undefined;

function hostOn(memory: Memory): Host {
  memory.used = 0;
  const words = (length: number): Uint32Array<ArrayBuffer> =>
    memory.take<Uint32Array<ArrayBuffer>>(Uint32Array, length);
  return {
    loops: memory.loops,
    words,
    doubles: (length) => memory.take<Float64Array<ArrayBuffer>>(Float64Array, length),
    store(values) {
      const { length } = values;
      const copy =
        values.BYTES_PER_ELEMENT === 1 ? memory.take<Uint8Array>(Uint8Array, length) : words(length);
      copy.set(values);
      return copy as typeof values;
    },
    release: (own) => own.slice(),
    briefly(work) {
      const { used } = memory;
      try {
        return work();
      } finally {
        memory.used = used;
      }
    },
  };
}

function takeTurn(module: WebAssembly.Module, job: Job): Host {
  const vertexCount = Math.max(2 ** Math.ceil(Math.log2(job.vertexCount)), LEAST_VERTICES);
  if (!kept || kept.vertexCount < vertexCount) {
    const memory = new LoopMemory(module, PLAIN_HOST.loops, BYTES_PER_VERTEX * vertexCount);
    kept = { memory, vertexCount, hosts: new WeakMap() };
  }
  if (vertexCount > MOST_KEPT_VERTICES) {
    clearTimeout(idleTimer);
    idleTimer = setTimeout(() => {
      kept = undefined;
    }, IDLE_MS);
    (idleTimer as { unref?(): void }).unref?.();
  }
  const host = kept.hosts.get(job) ?? hostOn(kept.memory);
  kept.hosts = new WeakMap([[job, host]]);
  return host;
}

/** Where WASM or that much address space cannot be had, the host is the plain one, whose results are the same. */
export async function loadHosts(): Promise<HostFor> {
  const module = typeof WebAssembly === 'object' && (await compile(embedded, false).catch(() => undefined));
  return (job) => {
    try {
      return module ? takeTurn(module, job) : PLAIN_HOST;
    } catch (error) {
      if (error instanceof RangeError) return PLAIN_HOST;
      throw error;
    }
  };
}
