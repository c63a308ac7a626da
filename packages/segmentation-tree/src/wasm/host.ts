// A cut's loops in WASM, some on threads. All trees take turns in one memory, since touching a new one takes longer than the cut.
import { copyInto, copyOf, stretches } from '@trefoil/core/internal';
import {
  ALIGNMENT,
  type ArrayClass,
  FIRST_ADDRESS,
  FixedMemory,
  type FixedModule,
  loadFixed,
} from '@trefoil/runtime-wasm/internal';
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
/** What a thread takes at a time. */
const PART_LENGTH = 2 ** 15;

interface Kept {
  memory: FixedMemory;
  vertexCount: number;
  /** Has only the job whose turn it is. */
  hosts: WeakMap<Job, Host>;
}

/** By whether the memory is shared. */
const kept = new Map<boolean, Kept>();
let idleTimer: ReturnType<typeof setTimeout> | undefined;

function hostOn(memory: FixedMemory, workers: number | undefined): Host {
  const plain = PLAIN_HOST.loops;
  let used = FIRST_ADDRESS;
  const take = <Array>(Class: ArrayClass<Array>, length: number): Array => {
    const [start, bytes] = [used, length * Class.BYTES_PER_ELEMENT];
    if (start + bytes > memory.buffer.byteLength) return new Class(length);
    used += ALIGNMENT * Math.ceil(bytes / ALIGNMENT);
    return new Class(memory.buffer, start, length);
  };
  const words = (length: number): Uint32Array<ArrayBuffer> =>
    take<Uint32Array<ArrayBuffer>>(Uint32Array, length);
  const loopOf = (name: string) => [name, (...args: number[]) => memory.run(plain, name, [args], 1)[0]];
  return {
    loops: Object.fromEntries(Object.keys(plain).map(loopOf)),
    split(name, length, argumentsOf) {
      const calls = stretches(length, PART_LENGTH).map(([first, last]) => argumentsOf(first, last - first));
      return memory.run(plain, name, calls, workers);
    },
    words,
    doubles: (length) => take<Float64Array<ArrayBuffer>>(Float64Array, length),
    store(values) {
      const { length } = values;
      const copy = values.BYTES_PER_ELEMENT === 1 ? take<Uint8Array>(Uint8Array, length) : words(length);
      copyInto(copy, values);
      return copy as typeof values;
    },
    release: copyOf,
    briefly(work) {
      const before = used;
      try {
        return work();
      } finally {
        used = before;
      }
    },
  };
}

function letGoOfLarge(): void {
  for (const [shared, { memory, vertexCount }] of kept) {
    if (vertexCount <= MOST_KEPT_VERTICES) continue;
    memory.release();
    kept.delete(shared);
  }
}

function takeTurn(module: FixedModule, job: Job, workers: number | undefined): Host {
  const vertexCount = Math.max(2 ** Math.ceil(Math.log2(job.vertexCount)), LEAST_VERTICES);
  let own = kept.get(module.shared);
  if (!own || own.vertexCount < vertexCount) {
    own?.memory.release();
    own = {
      memory: new FixedMemory(module, BYTES_PER_VERTEX * vertexCount),
      vertexCount,
      hosts: new WeakMap(),
    };
    kept.set(module.shared, own);
  }
  if (vertexCount > MOST_KEPT_VERTICES) {
    clearTimeout(idleTimer);
    idleTimer = setTimeout(letGoOfLarge, IDLE_MS);
    (idleTimer as { unref?(): void }).unref?.();
  }
  const host = own.hosts.get(job) ?? hostOn(own.memory, workers);
  own.hosts = new WeakMap([[job, host]]);
  return host;
}

/** Where WASM or that much address space cannot be had, the host is the plain one, whose results are the same. */
export async function loadHosts(mayShare: boolean): Promise<(workers?: number) => HostFor> {
  const moduleFor = await loadFixed(embedded, mayShare);
  return (workers) => (job) => {
    const module = moduleFor(workers);
    try {
      return module ? takeTurn(module, job, workers) : PLAIN_HOST;
    } catch (error) {
      if (error instanceof RangeError) return PLAIN_HOST;
      throw error;
    }
  };
}
