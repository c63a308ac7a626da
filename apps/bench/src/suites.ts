import type { Suite } from './measurement.js';
import { reductionOnWasm } from './reduction/wasm.js';
import { reductionOnWebgpu } from './reduction/webgpu.js';

export const SUITES: readonly Suite[] = [reductionOnWasm, reductionOnWebgpu];
