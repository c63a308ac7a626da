// Gets a software adapter from Debian's archive. It needs no root and installs nothing.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { messageOf } from '@trefoil/core';
import { SWIFTSHADER_FILES, swiftShaderCacheFolder } from '@trefoil/runtime-webgpu/node';
import { discard } from '../process/discard.js';
import { onInterrupt } from '../process/interrupt.js';

const PACKAGE = 'chromium-common';
const FOLDER_IN_PACKAGE = 'usr/lib/chromium';
const STEP_TIMEOUT_MS = 600_000;

/** Not if the user has chosen a driver: a fetched one would never be tried. */
export function canFetchSwiftShader(): boolean {
  return existsSync('/etc/debian_version') && !process.env.VK_DRIVER_FILES && !process.env.VK_ICD_FILENAMES;
}

async function step(cwd: string, program: string, ...args: string[]): Promise<void> {
  const running = promisify(execFile)(program, args, { cwd, timeout: STEP_TIMEOUT_MS });
  const release = onInterrupt(() => running.child.kill());
  try {
    await running;
  } catch (cause) {
    const said = (cause as { stderr?: string }).stderr?.trim().split('\n').at(-1);
    throw new Error(`${program} could not get ${PACKAGE}: ${said || messageOf(cause)}`, { cause });
  } finally {
    await release();
  }
}

export async function fetchSwiftShader(): Promise<void> {
  const target = swiftShaderCacheFolder();
  await mkdir(target, { recursive: true });
  const work = await mkdtemp(`${target}-download-`);
  const release = onInterrupt(() => discard(work));
  try {
    // With lists and a cache of its own, apt leaves the system's alone. It still checks the signatures.
    for (const folder of ['lists/partial', 'cache']) await mkdir(join(work, folder), { recursive: true });
    const apt = ['-q', '-o', `Dir::State::Lists=${work}/lists`, '-o', `Dir::Cache=${work}/cache`];
    await step(work, 'apt-get', ...apt, 'update');
    await step(work, 'apt-get', ...apt, 'download', PACKAGE);
    const archives = (await readdir(work)).filter((name) => name.endsWith('.deb'));
    await step(work, 'dpkg-deb', '--extract', ...archives, 'files');
    for (const name of SWIFTSHADER_FILES) {
      await rename(join(work, 'files', FOLDER_IN_PACKAGE, name), join(target, name));
    }
  } finally {
    await rm(work, { recursive: true, force: true });
    await release();
  }
}
