import type { Module, Workspace } from '@trefoil/runtime-wasm/internal';
import type { Kernels } from '../generated/wasm.js';

/** What one call works with. */
export interface Call extends Module<Kernels> {
  workspace: Workspace;
  workers: number | undefined;
}
