export * from './branches.js';
export * from './forest.js';
export * from './labels.js';
export * from './packing.js';
export * from './selection.js';
export * from './sides.js';
