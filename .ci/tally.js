// Prints CI's last line from vitest's JSON report and the number of steps that failed.
import { readFileSync } from 'node:fs';

const [reportFile, failedSteps] = process.argv.slice(2);
const { numPassedTests = 0, numFailedTests = 0 } = JSON.parse(readFileSync(reportFile, 'utf8') || '{}');

// A failed step counts as one failure, unless it is the test step and its own failures are counted.
const failed = numFailedTests + Number(failedSteps) - Number(numFailedTests > 0);
console.log(`${numPassedTests} passed, ${failed} failed`);
process.exitCode = failed > 0 || numPassedTests === 0 ? 1 : 0;
