// The first touch of new memory takes longer than the loops that fill it, so a destroyed solver's is used again.
import { FixedMemory, type FixedModule } from '@trefoil/runtime-wasm/internal';

export interface Place {
  memory: FixedMemory;
  /** What it was asked to hold: a power of two. */
  bytes: number;
  /** From here on, all bytes are still zeros. */
  untouched: number;
}

const MOST_IDLE = { bytes: 2 ** 30, count: 16 };

/** The oldest first. */
const idle: Place[] = [];

/** Only one of the same size is used again, or a small solver would keep a large one's memory. */
export function takePlace(module: FixedModule, wanted: number): Place {
  const bytes = 2 ** Math.ceil(Math.log2(wanted));
  const index = idle.findLastIndex((place) => place.bytes === bytes && place.memory.shared === module.shared);
  return index < 0
    ? { memory: new FixedMemory(module, bytes), bytes, untouched: 0 }
    : idle.splice(index, 1)[0];
}

export function leavePlace(place: Place): void {
  idle.push(place);
  const isTooMuch = (): boolean =>
    idle.length > MOST_IDLE.count ||
    idle.reduce((sum, { untouched }) => sum + untouched, 0) > MOST_IDLE.bytes;
  while (isTooMuch()) idle.shift()?.memory.release();
}
