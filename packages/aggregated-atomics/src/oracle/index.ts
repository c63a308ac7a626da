export * from './bucket-ports.js';
export {
  type BucketSizeOptions,
  createBucketCountsContract,
  createBucketizeContract,
  createBucketMaxContract,
  createBucketMinContract,
  createFilterContract,
  createHistogramContract,
  type ExtremaInput,
  type SizeOptions,
} from './contracts.js';
export * from './filter-port.js';
export type { FilterInput, HistogramInput, KeysInput } from './generators.js';
export { judgeBuckets, judgeCounts, judgeExtrema, judgeFilter, judgeHistogram } from './judge.js';
export { generateKeys, generateValues, type KeyPattern, type ValuePattern } from './patterns.js';
export * from './sums.js';
