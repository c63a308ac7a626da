export * from './aggregates.js';
export * from './algebra.js';
export * from './checks.js';
export * from './hardness.js';
export * from './ordering.js';
export * from './packing.js';
export * from './vectors.js';
