import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { build, preview } from 'vite';
import { onTestFinished, test } from 'vitest';
import { expectAllToPass, install, SCRIPT } from './engines.js';

const PREFERENCES = ['dom.webgpu.enabled', 'gfx.webgpu.ignore-blocklist', 'dom.webgpu.allow-software'];

test('the contracts hold in Firefox', async () => {
  const { program, env } = install('firefox');
  const root = mkdtempSync(join(tmpdir(), 'trefoil-firefox-'));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 10 }));
  writeFileSync(join(root, 'user.js'), PREFERENCES.map((name) => `user_pref("${name}", true);`).join('\n'));
  writeFileSync(join(root, 'index.html'), '<script type="module" src="./page.js"></script>');
  writeFileSync(
    join(root, 'page.js'),
    `${SCRIPT} await fetch('/verdicts', { method: 'POST', body: JSON.stringify(verdicts) });`,
  );
  const site = { root, configFile: false, logLevel: 'error' };
  await build({ ...site, build: { target: 'es2023' } });

  const server = await preview({ ...site, preview: { port: 0, host: '127.0.0.1' } });
  onTestFinished(() => server.close());
  const args = ['--headless', '--no-remote', '--profile', root, server.resolvedUrls.local[0]];
  const firefox = spawn(program, args, { env: { ...env, HOME: root }, stdio: 'ignore', detached: true });
  onTestFinished(() => firefox.exitCode === null && process.kill(-firefox.pid, 'SIGKILL'));
  const posted = new Promise((resolve) =>
    server.httpServer.on('request', (request) => request.method === 'POST' && resolve(json(request))),
  );
  expectAllToPass(
    await Promise.race([
      posted,
      once(firefox, 'exit').then(([status]) => ({ firefox: `ended with ${status}` })),
    ]),
  );
});
