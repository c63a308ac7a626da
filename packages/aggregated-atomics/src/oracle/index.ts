export * from './contracts.js';
export type { FilterInput, HistogramInput, KeysInput } from './generators.js';
export { judgeBuckets, judgeCounts, judgeExtrema, judgeFilter, judgeHistogram } from './judge.js';
export { generateKeys, generateValues, type KeyPattern, type ValuePattern } from './patterns.js';
