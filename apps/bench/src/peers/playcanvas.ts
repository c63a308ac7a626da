// The radix sorts of PlayCanvas. It sorts only pairs, and makes the indices itself.
import * as pc from 'playcanvas';
import { type Contender, sorts, type Way, waysOver } from './contender.js';

/** Nothing is drawn, so this is all that its device needs of a canvas. */
const CANVAS = {
  id: 'none',
  width: 1,
  height: 1,
  getContext: () => null,
  getBoundingClientRect: () => ({ width: 1, height: 1 }),
};

/** The one-sweep sort waits on other workgroups, and is offered only on NVIDIA's cards. */
const KINDS = { 'its own choice': pc.RADIX_SORT_AUTO, portable: pc.RADIX_SORT_PORTABLE };

export async function open(): Promise<Contender> {
  const graphics = new pc.WebgpuGraphicsDevice(CANVAS as never, { antialias: false });
  await graphics.initWebGpu(undefined, undefined);
  const wayOf = (keys: Uint32Array, isPairs: boolean, kind: number): Way => {
    const input = new pc.StorageBuffer(
      graphics,
      keys.byteLength,
      pc.BUFFERUSAGE_COPY_DST | pc.BUFFERUSAGE_COPY_SRC,
    );
    input.write(0, keys, 0, keys.length);
    const sorter = new pc.ComputeRadixSort(graphics, { kind });
    return {
      run: () => void sorter.sort(input, keys.length, 32),
      flush: () => graphics.submit(),
      read: () =>
        (isPairs ? sorter.sortedIndices : sorter.sortedKeys)?.read(
          0,
          keys.byteLength,
          new Uint32Array(keys.length),
          true,
        ) as Promise<Uint32Array>,
      destroy() {
        sorter.destroy();
        input.destroy();
      },
    };
  };
  const offers = sorts((keys, isPairs) =>
    waysOver(
      Object.entries(KINDS),
      ([name]) => name,
      ([, kind]) => wayOf(keys, isPairs, kind),
    ),
  );
  return { device: Reflect.get(graphics, 'wgpu'), offers };
}
