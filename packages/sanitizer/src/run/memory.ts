import { Indeterminate } from '../compile/kernel.js';
import type { Shadow } from './shadow.js';

/** A buffer's binding or a workgroup's variable, as a kernel's code sees it. */
export class Memory {
  readonly f32: Float32Array;
  readonly i32: Int32Array;
  readonly u32: Uint32Array;
  readonly u16: Uint16Array;
  readonly bytes: number;
  readonly shadow: Shadow | undefined;
  /** By offset, in workgroup memory. */
  readonly indeterminate: Map<number, Indeterminate> = new Map();

  constructor({ buffer, byteOffset, byteLength }: Uint8Array, shadow: Shadow | undefined) {
    this.f32 = new Float32Array(buffer, byteOffset, byteLength >>> 2);
    this.i32 = new Int32Array(buffer, byteOffset, byteLength >>> 2);
    this.u32 = new Uint32Array(buffer, byteOffset, byteLength >>> 2);
    this.u16 = new Uint16Array(buffer, byteOffset, byteLength >>> 1);
    this.bytes = byteLength;
    this.shadow = shadow;
  }

  /** Gives what to store. */
  keep(offset: number, value: unknown): unknown {
    if (value instanceof Indeterminate) {
      this.indeterminate.set(offset, value);
      return 0;
    }
    this.indeterminate.delete(offset);
    return value;
  }

  clear(): void {
    this.u16.fill(0);
    if (this.indeterminate.size > 0) this.indeterminate.clear();
  }
}
