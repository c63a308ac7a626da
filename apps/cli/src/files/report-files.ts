import { extname } from 'node:path';
import { refusal } from '@trefoil/core/internal';
import { checkWritable, replaceFile } from './replace-file.js';

/** Checks the paths before the work, so that it is not lost, and gives the function that writes them. `formats` go by extension. */
export async function prepareReports<Args extends unknown[]>(
  paths: readonly string[],
  formats: Readonly<Record<string, (...args: Args) => string>>,
): Promise<(...args: Args) => Promise<void>> {
  const formatOf = (path: string): ((...args: Args) => string) => formats[extname(path).toLowerCase()];
  for (const path of paths) {
    const names = Object.keys(formats)
      .join(', ')
      .replace('.xml', '$& (JUnit)')
      .replace(/, (?!.*,)/, ' or ');
    if (!formatOf(path)) throw refusal(`${path}: a report's name must end in ${names}`);
    await checkWritable(path);
  }
  return async (...args) => {
    for (const path of paths) await replaceFile(path, Buffer.from(formatOf(path)(...args)));
  };
}
