export { globals } from './api/globals.js';
export * from './reports.js';
export {
  createSanitizer,
  type Sanitizer,
  type SanitizerOptions,
  type SanitizerProgress,
  SUBGROUP_SIZES,
  type SubgroupSize,
} from './sanitizer.js';
