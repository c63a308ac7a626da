import { TrefoilError } from '@trefoil/core';
import { checkBytes, encodingOf } from '../bytes.js';
import { invalidLine } from './messages.js';

/** A control character that is not white space. */
const BINARY = /[^\t-\r -\uffff]/;

function decode(bytes: Uint8Array): string {
  // Numbers and delimiters are ASCII, so a byte of a legacy code page costs only its own letter.
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

/** The input as text whose lines end in \n. */
export function toText(input: Uint8Array | string): string {
  const decoded =
    typeof input === 'string' ? input : decode(checkBytes('input', input, 'a Uint8Array or a string'));
  let text = decoded.replace(/^\ufeff+/, '').replace(/\r\r?\n|\r/g, '\n');
  // DOS programs end a file with Ctrl-Z.
  if (text.endsWith('\x1a')) text = text.slice(0, -1);

  const at = text.search(BINARY);
  if (at >= 0) {
    const code = text.charCodeAt(at).toString(16).padStart(2, '0');
    const line = text.slice(0, at).split('\n').length;
    throw invalidLine(
      line,
      `the control character 0x${code} is not text; remove it, or if the file is binary, save the data as CSV in UTF-8`,
    );
  }
  if (!/\S/.test(text))
    throw new TrefoilError('invalid-file', 'the file is empty; give one that holds numbers');
  return text;
}
