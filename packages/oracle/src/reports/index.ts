export { errorMapSvg, htmlReport } from './html.js';
export { jsonReport } from './json.js';
export { findingsJunitReport, junitReport } from './junit.js';
