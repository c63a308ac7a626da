export * from './contracts.js';
export { generateArray, PATTERNS, type Pattern } from './inputs.js';
