import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { test } from 'vitest';
import { expectAllToPass, install, SCRIPT } from './engines.js';

test.each([
  ['deno', ['eval', '--unstable-webgpu', '--node-modules-dir=manual', '--no-config', '--no-lock']],
  ['bun', ['-e']],
])('the contracts hold under %s', async (name, args) => {
  const { program, env } = install(name);
  const script = `${SCRIPT} console.log(JSON.stringify(verdicts));`;
  const { stdout } = await promisify(execFile)(program, [...args, script], { env, cwd: import.meta.dirname });
  expectAllToPass(JSON.parse(stdout));
});
