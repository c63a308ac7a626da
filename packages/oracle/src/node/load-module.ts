// Loads a user's file, in JavaScript or TypeScript.
import { statSync } from 'node:fs';
import { register } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { TrefoilError } from '@trefoil/core';
import { thrownText } from '../check/runner.js';

/** Gives its absolute path. */
export function requireFile(file: string | URL): string {
  const found = statSync(file, { throwIfNoEntry: false });
  if (found?.isFile()) return file instanceof URL ? fileURLToPath(file) : resolve(file);
  throw new TrefoilError(
    'invalid-file',
    `${file}: ${found ? 'it is a folder, not a file' : 'there is no such file'}`,
  );
}

let isHooked = false;

/** A contract or a launch file. Where it cannot find Trefoil's packages or fast-check, it gets those that `lender` can. */
export async function loadModule(
  file: string,
  lender: string = import.meta.url,
): Promise<Record<string, unknown>> {
  const url = pathToFileURL(requireFile(file)).href;
  if (!isHooked) register('./typescript-hooks.js', import.meta.url, { data: { lender } });
  isHooked = true;
  try {
    return await import(url);
  } catch (cause) {
    throw new TrefoilError('invalid-file', `${file}: it did not load: ${thrownText(cause)}`, { cause });
  }
}
