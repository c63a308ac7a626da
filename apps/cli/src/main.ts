import { guardStandardStreams } from './standard-streams.js';
import { runInterruptibly } from './supervisor.js';

guardStandardStreams();
const args = process.argv.slice(2);
await runInterruptibly(args, async () => (await import('./program.js')).runProgram(args));
