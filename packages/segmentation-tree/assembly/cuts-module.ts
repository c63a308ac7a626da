// The loops of a cut. A tree from WebGPU loads them without the rounds' kernels.
import '../../runtime-wasm/assembly/portable';

export * from '../src/loops/branches';
export * from '../src/loops/forest';
export * from '../src/loops/labels';
export * from '../src/loops/packing';
export * from '../src/loops/selection';
export * from '../src/loops/sides';
