export { scanSample } from './scan.js';
export { sortSample } from './sort.js';
