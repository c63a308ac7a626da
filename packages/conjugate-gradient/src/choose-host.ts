import type { SortedCsrMatrix } from '@trefoil/core';
import { type Host, PLAIN_HOST, WASM_HOST_FROM_ENTRIES } from './host.js';

/** The quickest host for a matrix that is not yet checked. Free it after its last use. */
export async function hostFor(matrix: unknown, workers?: number): Promise<Host> {
  const entries = (matrix as SortedCsrMatrix | undefined)?.values?.length ?? 0;
  return entries >= WASM_HOST_FROM_ENTRIES
    ? (await (await import('./wasm/host.js')).loadHosts(true))(matrix, workers)
    : PLAIN_HOST;
}
