import { invalidArgument } from '@trefoil/core/internal';

export type ReadBack = ArrayBuffer | ArrayBufferView;

export function dataViewOf(bytes: ReadBack): DataView {
  return ArrayBuffer.isView(bytes)
    ? new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    : new DataView(bytes);
}

/** What a caller read back from the buffer `name`. */
export function checkReadBack(name: string, bytes: ReadBack, byteLength: number): DataView {
  if (!(bytes?.byteLength >= byteLength))
    throw invalidArgument(name, bytes, `the ${byteLength} bytes that were read back`);
  return dataViewOf(bytes);
}
