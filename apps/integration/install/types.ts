// Checks a user's code together with every entry's declarations: there is no skipLibCheck.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { ENTRIES, ROOT } from '../../../scripts/published.js';
import { run } from './project.js';

const COMPILERS = ['node_modules/typescript', 'apps/integration/node_modules/typescript-5'];
const LIBRARIES = ['es2023', 'es2023,dom', 'es2023,webworker'];

const USER = `
import { bucketize, histogram } from '@trefoil/aggregated-atomics';
import { type CsrMatrix, solve } from '@trefoil/conjugate-gradient';
import { gaussianBlur } from '@trefoil/convolution';
import { sum } from '@trefoil/reduction';
import { createSumPlan } from '@trefoil/reduction/webgpu';
import { BufferUsage, getDevice } from '@trefoil/runtime-webgpu';
import { segmentImage } from '@trefoil/segmentation-tree';

declare const matrix: CsrMatrix;
declare const signal: AbortSignal | undefined;
declare const maybe: number | undefined;
const device = await getDevice();
const buffer = device.createBuffer({ size: 64, usage: BufferUsage.STORAGE });
// @ts-expect-error A device has real types.
device.createBuffer({ size: '64' });

export const total: bigint = await sum(Int32Array.of(1), { signal, workers: maybe });
// @ts-expect-error A float sum is a number.
export const wrong: bigint = await sum(Float32Array.of(1));

const image = { data: new Uint8Array(4), width: 2, height: 2 };
for (const result of [
  (await solve(matrix, [1], { signal, tolerance: maybe })).x,
  (await bucketize(Uint32Array.of(0), 1, { signal })).indices,
  (await histogram(Float32Array.of(0), { bins: maybe })).counts,
  (await gaussianBlur(image, { sigma: 1, radius: maybe, outputType: 'f32' })).data,
  (await segmentImage(image, { signal })).cut({ regions: 1, minSize: maybe }).labels,
]) device.queue.writeBuffer(buffer, 0, result);

export const float: number = (await createSumPlan(device, { type: 'f32', count: 1 })).decode(new ArrayBuffer(4));
export const integer: bigint = (await createSumPlan(device, { type: 'u32', count: 1 })).decode(new ArrayBuffer(8));
`;

/** `scope` is what stands for `@trefoil` in the project's imports. */
export async function expectTypes(project, scope) {
  // That entry's declarations are of use only beside Vitest's own.
  const entries = ENTRIES.filter(({ specifier }) => !specifier.endsWith('/vitest'));
  const all = entries.map(({ specifier }, i) => `export * as entry${i} from '${specifier}';`);
  writeFileSync(join(project, 'types.ts'), [USER, ...all].join('\n').replaceAll('@trefoil', scope));
  for (const compiler of COMPILERS) {
    const tsc = [
      'node',
      join(ROOT, compiler, 'bin/tsc'),
      '--noEmit',
      '--strict',
      '--module',
      'nodenext',
      'types.ts',
    ];
    for (const library of LIBRARIES) {
      const exact = library.endsWith('webworker') ? [] : ['--exactOptionalPropertyTypes'];
      expect(await run(project, [...tsc, '--target', 'es2023', '--lib', library, ...exact])).toBe('');
    }
  }
}
