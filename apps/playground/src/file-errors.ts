import { messageOf } from '@trefoil/core';
import { setAdvice } from '@trefoil/formats';

// The readers name the option that lifts a limit. A page has none, but the command has.
setAdvice({
  maxPixels: 'use the trefoil command, with --max-pixels',
  maxEntries: 'use the trefoil command, with --max-entries',
  maxEmptyRows: 'use the trefoil command, with --max-empty-rows',
});

/** Puts the file's name before any error, as the command does. */
export async function namingFile<Result>(file: File, read: () => Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (cause) {
    // A name must not turn the rest of the line round.
    throw new Error(`${file.name}: ${messageOf(cause)}`.replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\ufffd'), {
      cause,
    });
  }
}
