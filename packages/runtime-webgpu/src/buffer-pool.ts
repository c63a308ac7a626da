import { checkBufferSize } from './limits.js';
import { perDevice } from './per-device.js';

/** Idle buffers beyond this are destroyed, oldest first. */
const IDLE_BYTES = 256 * 2 ** 20;
const SMALLEST_BYTES = 256;

/** Reuses buffers: a new one costs an allocation and a clear, ten times a small round trip. */
class BufferPool {
  readonly #device: GPUDevice;
  readonly #idle: GPUBuffer[] = [];
  #idleBytes = 0;

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  /** A buffer of at least `size` bytes, with whatever it last held. */
  take(label: string, size: number, usage: number): GPUBuffer {
    checkBufferSize(this.#device, label, size);
    // Sizes that can be kept are rounded to a power of two, so that near ones share a buffer.
    const rounded =
      size > IDLE_BYTES ? Math.ceil(size / 4) * 4 : 2 ** Math.ceil(Math.log2(Math.max(size, SMALLEST_BYTES)));
    const capacity = Math.min(rounded, this.#device.limits.maxBufferSize);
    return (
      this.takeIdle(label, capacity, usage) ?? this.#device.createBuffer({ label, size: capacity, usage })
    );
  }

  /** One of just this size, if there is one. */
  takeIdle(label: string, size: number, usage: number): GPUBuffer | undefined {
    const index = this.#idle.findLastIndex((buffer) => buffer.size === size && buffer.usage === usage);
    if (index < 0) return undefined;
    const [buffer] = this.#idle.splice(index, 1);
    this.#idleBytes -= size;
    buffer.label = label;
    return buffer;
  }

  give(buffer: GPUBuffer): void {
    this.#idle.push(buffer);
    this.#idleBytes += buffer.size;
    this.trim(IDLE_BYTES);
  }

  /** Destroys idle buffers until no more than `bytes` are left. */
  trim(bytes: number): void {
    while (this.#idleBytes > bytes) {
      const [oldest] = this.#idle.splice(0, 1);
      this.#idleBytes -= oldest.size;
      oldest.destroy();
    }
  }
}

export const poolOf: (device: GPUDevice) => BufferPool = perDevice((device) => new BufferPool(device));
