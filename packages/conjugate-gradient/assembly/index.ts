// The kernels. They take addresses and counts, allocate nothing, and keep no state.
import '../../runtime-wasm/assembly/portable';

export * from '../src/loops/aggregates';
export * from '../src/loops/algebra';
export * from '../src/loops/checks';
export * from '../src/loops/hardness';
export * from '../src/loops/ordering';
export * from '../src/loops/packing';
export * from '../src/loops/vectors';
export { diagonals, rows, slices } from './combine';
export { advance, clear, copy, reduceResidual } from './vectors';
