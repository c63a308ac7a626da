import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** Public files with independently computed answers. They are not part of the repository. */
export const dataFolder: string =
  process.env.TREFOIL_DATA || fileURLToPath(new URL('../../shared/data', import.meta.url));

export const hasData: boolean = existsSync(dataFolder);
