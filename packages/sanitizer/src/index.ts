export { globals } from './api/globals.js';
export { describeFinding } from './describe.js';
export {
  FINDING_KINDS,
  type Finding,
  type FindingKind,
  type FindingSite,
  mergeFindings,
} from './findings.js';
export {
  createSanitizer,
  type Sanitizer,
  type SanitizerOptions,
  type SanitizerProgress,
  SUBGROUP_SIZES,
  type SubgroupSize,
} from './sanitizer.js';
