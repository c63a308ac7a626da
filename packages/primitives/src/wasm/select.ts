// A radix select: each pass counts the next byte of the keys that start as an answer does, and so learns that byte.
import { bytesOf, type Pausable, stretches } from '@trefoil/core/internal';
import type { Shape } from '../columns.js';
import { type Call, PART_LENGTH } from './call.js';

const BINS = 256;

export interface Found {
  order: bigint;
  /** Among the keys that are equal to it. */
  rank: number;
}

export function halvesOf(order: bigint): [low: number, high: number] {
  return [Number(BigInt.asUintN(32, order)), Number(order >> 32n)];
}

/** The keys of these ranks, among orders at `keys`. */
export function* select(
  call: Call,
  { type, count }: Shape,
  keys: number,
  ranks: number[],
): Pausable<Found[]> {
  const [bytes, parts] = [bytesOf(type), stretches(count, PART_LENGTH)];
  const tables = call.reserve(4 * BINS * parts.length);
  const searches: Found[] = ranks.map((rank) => ({ order: 0n, rank }));

  for (let shift = 8 * bytes - 8; shift >= 0; shift -= 8) {
    const countsByPrefix = new Map<bigint, Uint32Array>();
    for (const prefix of new Set(searches.map(({ order }) => order))) {
      yield* call.inBatches(parts, (batch, first) =>
        call.team.each('countWithPrefix', batch, (part, i) => [
          bytes,
          keys,
          ...part,
          ...halvesOf(prefix),
          shift,
          tables + 4 * BINS * (first + i),
        ]),
      );
      const [cells, counts] = [call.words(tables, BINS * parts.length), new Uint32Array(BINS)];
      for (let cell = 0; cell < cells.length; cell++) counts[cell % BINS] += cells[cell];
      countsByPrefix.set(prefix, counts);
    }
    for (const search of searches) {
      const counts = countsByPrefix.get(search.order) as Uint32Array;
      let byte = 0;
      while (search.rank >= counts[byte]) search.rank -= counts[byte++];
      search.order |= BigInt(byte) << BigInt(shift);
    }
  }
  return searches;
}
