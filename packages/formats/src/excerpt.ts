import { show } from '@trefoil/core';

/** A part of a file that should be text, for a message. Bytes that are no text would tell a person nothing. */
export function excerpt(text: string): string {
  return /[^\t-\r -~\u00a0-\ufffc]/.test(text) ? '(binary data)' : show(text);
}
