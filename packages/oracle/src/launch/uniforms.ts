// Lays a launch's values out as a binding's type has them.
import { show } from '@trefoil/core';
import {
  elementOf,
  isNumeric,
  lengthOf,
  nameOf,
  runtimeArrayOf,
  sizeOf,
  strideOf,
  type Type,
} from '@trefoil/wgsl';
import { encode, type TensorType } from '../arithmetic/float-formats.js';
import { fieldsOf, isTypedArray } from '../contract/signature.js';
import { checkKeys, launchError } from './call.js';

export const isPadding = (member: string): boolean => /^(_|pad)/i.test(member);

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** A member that is left out takes the one of `numbers` that has its name. */
function write(
  bytes: Uint8Array,
  at: number,
  path: string,
  type: Type,
  value: unknown,
  numbers: Readonly<Record<string, number>>,
): void {
  const refuse = (wanted: string): Error =>
    launchError(`${path} is ${show(value)}, but the shader has ${nameOf(type)}, so it must be ${wanted}`);
  if (type.kind === 'struct') {
    if (typeof value !== 'object' || !value)
      throw refuse(`an object with ${type.members.map(({ name }) => name).join(', ')}`);
    checkKeys(
      path,
      value,
      type.members.map(({ name }) => name),
    );
    const given = fieldsOf(value);
    const missing = type.members.filter(
      ({ name }) => (given[name] ?? numbers[name]) === undefined && !isPadding(name),
    );
    if (missing.length > 0)
      throw launchError(
        `${path} lacks ${missing.map((own) => `${own.name} (${nameOf(own.type)})`).join(', ')}. The job has ${Object.keys(numbers).join(', ')}`,
      );
    for (const { name, offset, type: own } of type.members)
      if ((given[name] ?? numbers[name]) !== undefined)
        write(bytes, at + offset, `${path}.${name}`, own, given[name] ?? numbers[name], numbers);
  } else if (type.kind === 'array' || type.kind === 'vector' || type.kind === 'matrix') {
    const list = Array.isArray(value) || isTypedArray(value) ? [...value] : undefined;
    const length = lengthOf(type) ?? list?.length;
    if (!list || (type.kind === 'array' ? list.length > Number(length) : list.length !== length))
      throw refuse(`a list of ${length ?? 'elements'}`);
    for (const [i, own] of list.entries())
      write(bytes, at + i * strideOf(type), `${path}[${i}]`, elementOf(type), own, numbers);
  } else if (isNumeric(type)) {
    const isWhole = type.scalar === 'i32' || type.scalar === 'u32';
    if (!['number', 'boolean'].includes(typeof value) || (isWhole && !Number.isInteger(Number(value))))
      throw refuse(isWhole ? 'a whole number' : 'a number');
    bytes.set(bytesOf(encode([Number(value)], type.scalar as TensorType)), at);
  }
}

/** A typed array is taken as the bytes. */
export function packValue(
  name: string,
  type: Type,
  value: unknown,
  numbers: Readonly<Record<string, number>>,
): Uint8Array {
  const last =
    type.kind === 'struct' ? fieldsOf(Object(value))[type.members[type.members.length - 1].name] : value;
  const { offset = 0, stride = 0 } = runtimeArrayOf(type) ?? {};
  const size = isTypedArray(value)
    ? value.byteLength
    : offset + stride * ((last as unknown[] | undefined)?.length ?? 0);
  const bytes = new Uint8Array(Math.ceil(Math.max(size, sizeOf(type)) / 4) * 4);
  if (isTypedArray(value)) bytes.set(bytesOf(value));
  else write(bytes, 0, name, type, value, numbers);
  return bytes;
}
