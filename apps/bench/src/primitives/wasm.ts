import { sort } from '@trefoil/primitives';
import { type Row, type Suite, timeContenders } from '../measurement.js';
import { distinctKeys, judgeEqual } from './keys.js';

export const primitivesOnWasm: Suite = {
  name: 'primitives-wasm',
  async run({ samples, shrink, progress }) {
    const words = distinctKeys((2 ** 24) >> (2 * shrink));
    const rows: Row[] = [];
    for (const [type, keys] of Object.entries({
      u32: words,
      f32: Float32Array.from(words, (word) => word / 2 ** 31 - 1),
    })) {
      progress(`sort of ${type}`);
      const judge = judgeEqual(keys.toSorted());
      const [ours, peer] = await timeContenders<ArrayLike<number>>(
        [
          { name: 'wasm', run: () => sort(keys, { backend: 'wasm', workers: 1 }), judge },
          { name: 'toSorted', run: () => keys.toSorted(), judge },
        ],
        Math.min(samples, 5),
        1,
      );
      rows.push({ job: `sort, 2^${Math.log2(keys.length)} ${type}`, ours, peer, target: 5 });
    }
    return rows;
  },
};
