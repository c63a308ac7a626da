// Findings without the sanitizer, which is slow to load.
export { describeFinding } from './describe.js';
export {
  type Barrier,
  FINDING_KINDS,
  type Finding,
  type FindingKind,
  type FindingSite,
  mergeFindings,
  type Phase,
  type RaceTrace,
} from './findings.js';
