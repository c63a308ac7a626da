// Moves elements as bits, so that every dtype shares the code and NaN payloads survive.

export const NATIVE_ORDER: 'little' | 'big' = new Uint8Array(Uint16Array.of(1).buffer)[0] ? 'little' : 'big';

/** A tile's rows and columns both stay in cache while it is transposed. */
const TILE = 32;

type Words = Uint8Array | Uint16Array | Uint32Array | BigUint64Array;

function wordsOf(buffer: ArrayBuffer, itemBytes: number): Words {
  if (itemBytes === 1) return new Uint8Array(buffer);
  if (itemBytes === 2) return new Uint16Array(buffer);
  return itemBytes === 4 ? new Uint32Array(buffer) : new BigUint64Array(buffer);
}

export function elementCount(shape: readonly number[]): number {
  return shape.includes(0) ? 0 : shape.reduce((count, extent) => count * extent, 1);
}

/** Reverses the bytes of each element, in place. */
export function swapBytes(bytes: Uint8Array, itemBytes: number): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const { length } = bytes;
  if (itemBytes === 2) for (let at = 0; at < length; at += 2) view.setUint16(at, view.getUint16(at), true);
  if (itemBytes === 4) for (let at = 0; at < length; at += 4) view.setInt32(at, view.getInt32(at), true);
  if (itemBytes === 8) {
    for (let at = 0; at < length; at += 8) {
      const first = view.getInt32(at);
      view.setInt32(at, view.getInt32(at + 4), true);
      view.setInt32(at + 4, first, true);
    }
  }
}

/**
 * The transpose of a C-order array of this shape, again in C order.
 * An array in Fortran order is its own transpose in C order, so this converts both ways.
 */
export function reverseAxes(buffer: ArrayBuffer, shape: readonly number[], itemBytes: number): ArrayBuffer {
  const extents = shape.filter((extent) => extent !== 1);
  if (extents.length < 2 || buffer.byteLength === 0) return buffer;
  const result = new ArrayBuffer(buffer.byteLength);
  const source = wordsOf(buffer, itemBytes);
  const target = wordsOf(result, itemBytes);

  // Each choice of the inner axes leaves one matrix, first axis by last, to transpose.
  const rows = extents[0];
  const columns = extents[extents.length - 1];
  const inner = extents.slice(1, -1);
  const matrixCount = elementCount(inner);
  for (let matrix = 0; matrix < matrixCount; matrix++) {
    let mirrored = 0;
    for (let axis = inner.length - 1, rest = matrix; axis >= 0; axis--) {
      mirrored = mirrored * inner[axis] + (rest % inner[axis]);
      rest = Math.floor(rest / inner[axis]);
    }
    for (let top = 0; top < rows; top += TILE) {
      const bottom = Math.min(top + TILE, rows);
      for (let column = 0; column < columns; column++) {
        const from = matrix * columns + column;
        const to = (column * matrixCount + mirrored) * rows;
        for (let row = top; row < bottom; row++)
          target[to + row] = source[from + row * matrixCount * columns];
      }
    }
  }
  return result;
}
