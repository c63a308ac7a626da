// Findings without the sanitizer, which is slow to load.
export { describeFinding } from './describe.js';
export {
  FINDING_KINDS,
  type Finding,
  type FindingKind,
  type FindingSite,
  mergeFindings,
} from './findings.js';
