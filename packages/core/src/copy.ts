// Copies between typed arrays. V8 moves shared memory a word or even a byte at a time, at down to a fifth of the speed.
import { checkStillThere, type Like, type NumericArray } from './elements.js';
import { tagOf } from './errors.js';

interface NodeBuffer {
  from(buffer: ArrayBufferLike, byteOffset: number, byteLength: number): { fill(bytes: Uint8Array): void };
}

const NATIVE_FROM_BYTES = 8192;
const MOST_NATIVE_BYTES = 2 ** 30;

/** The `fill` of Node.js is a plain memcpy, whatever the memory. */
const nodeBuffer = (globalThis as { process?: { versions?: { node?: string } } }).process?.versions?.node
  ? (globalThis as { Buffer?: NodeBuffer }).Buffer
  : undefined;

function isShared({ buffer }: NumericArray): boolean {
  return typeof SharedArrayBuffer === 'function' && buffer instanceof SharedArrayBuffer;
}

/** As `target.set(source, at)`, for arrays that do not overlap. */
export function copyInto(target: NumericArray, source: NumericArray, at = 0): void {
  const { byteLength } = source;
  const isNative =
    nodeBuffer &&
    byteLength >= NATIVE_FROM_BYTES &&
    (isShared(target) || isShared(source)) &&
    byteLength <= MOST_NATIVE_BYTES &&
    at + source.length <= target.length &&
    (target.constructor === source.constructor || tagOf(target) === tagOf(source));
  if (!isNative) {
    target.set(source, at);
    return;
  }
  nodeBuffer
    .from(target.buffer, target.byteOffset + at * target.BYTES_PER_ELEMENT, byteLength)
    .fill(new Uint8Array(source.buffer, source.byteOffset, byteLength));
}

/** Fills `target` from `source[start…]`, widening as needed. */
export function copyRange(target: NumericArray, source: NumericArray, start: number): void {
  checkStillThere(source, start + target.length);
  copyInto(target, source.subarray(start, start + target.length));
}

/** As `slice()`, for a view of WASM memory. */
export function copyOf<Values extends NumericArray>(view: Values): Values & Like<Values> {
  const copy = new (view.constructor as new (length: number) => Values & Like<Values>)(view.length);
  copyInto(copy, view);
  return copy;
}
