// The host's loops in WASM, on threads. Each matrix has a memory of its own, so that it may be as large as one allows.
import type { CsrMatrix } from '@trefoil/core';
import { copyInto, stretches } from '@trefoil/core/internal';
import { type ArrayClass, loadFixed } from '@trefoil/runtime-wasm/internal';
import { embedded } from '../generated/wasm.js';
import { type Arrays, type Host, loopsOf, PLAIN_HOST, type Run, WASM_HOST_FROM_ENTRIES } from '../host.js';
import * as plain from '../loops/index.js';
import { leavePlace, type Place, takePlace } from './places.js';

/** Addresses for a multigrid set-up with all its upper bounds, and for the work space of each thread. */
const BYTES_PER_ENTRY = 160;
const BYTES_PER_ROW = 600;
/** What a thread clears or copies at a time. */
const PIECE_BYTES = 2 ** 17;

function createHost(place: Place, given: number | undefined): Host {
  const { memory } = place;
  const { buffer, arena } = memory;
  let workers = given;
  const teamFor = (elements: number, parts: number) => memory.team(elements, workers, parts);

  const run: Run = (name, calls) => memory.run(plain, name, calls, workers);
  const loops = loopsOf(run);

  const clear = (start: number, end: number): void => {
    const pieces = stretches(end - start, PIECE_BYTES);
    teamFor((end - start) / 16, pieces.length).each('clear', pieces, ([first, last]) => [
      last - first,
      start + first,
    ]);
  };

  const copy: Host['copy'] = (target, source, at = 0) => {
    const pieces =
      target.buffer === buffer && source.buffer === buffer ? stretches(source.byteLength, PIECE_BYTES) : [];
    const team = teamFor(source.byteLength / 8, pieces.length);
    const start = target.byteOffset + at * target.BYTES_PER_ELEMENT;
    if (team.size === 1) copyInto(target, source, at);
    else
      team.each('copy', pieces, ([first, last]) => [last - first, start + first, source.byteOffset + first]);
  };

  const scopeOf = (onEnd: () => void): Host => {
    const [pointers, scopes] = [[] as number[], new Set<Host>()];
    const allocate = <Array>(Class: ArrayClass<Array>, length: number, isCleared: boolean): Array => {
      const bytes = length * Class.BYTES_PER_ELEMENT;
      let start: number;
      try {
        start = arena.allocate(bytes);
      } catch {
        return new Class(length);
      }
      pointers.push(start);
      if (isCleared && start < place.untouched) clear(start, Math.min(start + bytes, place.untouched));
      place.untouched = Math.max(place.untouched, start + bytes);
      return new Class(buffer, start, length);
    };
    const arrays = (isCleared: boolean): Arrays => ({
      words: (length) => allocate<Uint32Array>(Uint32Array, length, isCleared),
      floats: (length) => allocate<Float32Array>(Float32Array, length, isCleared),
      doubles: (length) => allocate<Float64Array>(Float64Array, length, isCleared),
    });
    let isFreed = false;
    return {
      ...arrays(true),
      loops,
      run,
      copy,
      room: arrays(false),
      threadsFor: (entries) => teamFor(entries, Number.POSITIVE_INFINITY).size,
      limitThreads(own) {
        workers = own;
      },
      scope() {
        const scope = scopeOf(() => scopes.delete(scope));
        scopes.add(scope);
        return scope;
      },
      free() {
        if (isFreed) return;
        isFreed = true;
        for (const scope of scopes) scope.free();
        for (const pointer of pointers) arena.free(pointer);
        onEnd();
      },
    };
  };
  return scopeOf(() => leavePlace(place));
}

/** Where WASM or that much address space cannot be had, the host is the plain one, whose results are the same. */
export async function loadHosts(mayShare: boolean): Promise<(matrix: unknown, workers?: number) => Host> {
  const moduleFor = await loadFixed(embedded, mayShare);
  return (matrix, workers) => {
    const { values, rowOffsets } = (matrix ?? {}) as Partial<CsrMatrix>;
    const [entries, rows] = [values?.length ?? 0, rowOffsets?.length ?? 0];
    const module = moduleFor(workers);
    if (!module || !(entries >= WASM_HOST_FROM_ENTRIES)) return PLAIN_HOST;
    const bytes = BYTES_PER_ENTRY * entries + BYTES_PER_ROW * rows;
    try {
      return createHost(takePlace(module, bytes), workers);
    } catch (error) {
      if (error instanceof RangeError) return PLAIN_HOST;
      throw error;
    }
  };
}
