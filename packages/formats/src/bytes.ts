import { invalidArgument, tagOf } from '@trefoil/core/internal';

export function checkBytes(name: string, value: unknown, rule = 'a Uint8Array'): Uint8Array {
  if (tagOf(value) === 'Uint8Array') return value as Uint8Array;
  const hint = tagOf(value) === 'ArrayBuffer' ? '; wrap it with new Uint8Array(buffer)' : '';
  throw invalidArgument(name, value, `${rule}${hint}`);
}

/** `signature` has one character per byte. */
export function startsWith(bytes: Uint8Array, signature: string): boolean {
  return [...signature].every((character, i) => bytes[i] === character.charCodeAt(0));
}

/** The label for a TextDecoder: UTF-8, unless a byte order mark says otherwise. */
export function encodingOf(bytes: Uint8Array): string {
  if (startsWith(bytes, '\xff\xfe')) return 'utf-16le';
  return startsWith(bytes, '\xfe\xff') ? 'utf-16be' : 'utf-8';
}
