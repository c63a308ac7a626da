import { messageOf, type NumericArray, show } from '@trefoil/core';
import { tagOf } from '@trefoil/core/internal';
import type { Contract, Failure, Port } from './contract.js';

/** A typed array gets a buffer of its own, even if its first one is shared or holds more. */
function copyOf<Input extends object>(input: Input): Input {
  const copy = (value: unknown): unknown =>
    isTypedArray(value) ? new (value.constructor as Uint8ArrayConstructor)(value) : structuredClone(value);
  return Object.fromEntries(Object.entries(input).map(([name, value]) => [name, copy(value)])) as Input;
}

function isTypedArray(value: unknown): value is NumericArray {
  return ArrayBuffer.isView(value) && tagOf(value) !== 'DataView';
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return byteLength === 0 ? new Uint8Array() : new Uint8Array(buffer, byteOffset, byteLength);
}

/** Bytes are compared, so that a changed NaN or sign of zero counts. */
function firstChangedByte(before: ArrayBufferView, after: ArrayBufferView): number {
  const [old, now] = [bytesOf(before), bytesOf(after)];
  for (let i = 0; i < old.length; i++) if (old[i] !== now[i]) return i;
  return -1;
}

function modifications(original: object, lent: Record<string, unknown>): Failure[] {
  return Object.entries(original).flatMap(([name, before]) => {
    if (!isTypedArray(before)) return [];
    const byte = firstChangedByte(before, lent[name] as ArrayBufferView);
    if (byte < 0) return [];
    const index = Math.floor(byte / before.BYTES_PER_ELEMENT);
    return [{ message: `the input ${name} was modified, first at index ${index}`, index }];
  });
}

/** Runs a port once, on a copy of the input, and judges what it did. */
export async function trial<Input extends object, Output extends object>(
  contract: Contract<Input, Output>,
  port: Port<Input, Output>,
  input: Input,
): Promise<Failure[]> {
  const lent = copyOf(input);
  let output: Output;
  try {
    output = await port({ ...lent });
  } catch (error) {
    return [{ message: `the port threw: ${messageOf(error)}` }];
  }
  if (typeof output !== 'object' || output === null) {
    return [{ message: `the port returned ${show(output)}, not an object of outputs`, got: output }];
  }
  return [...modifications(input, lent as Record<string, unknown>), ...contract.judge(input, output)];
}
