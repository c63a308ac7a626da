import { guardStandardStreams } from './process/standard-streams.js';
import { runInterruptibly } from './process/supervisor.js';

guardStandardStreams();
const args = process.argv.slice(2);
await runInterruptibly(args, async () => (await import('./program.js')).runProgram(args));
