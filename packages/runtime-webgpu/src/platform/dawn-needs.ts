import { messageOf } from '@trefoil/core';

/** What the binaries of the npm package "webgpu" were built for. A test reads it from them. */
export const DAWN_NEEDS = { glibc: '2.34', glibcxx: '3.4.30', macos: '26' } as const;

export function whyDawnDidNotLoad(cause: unknown, platform: string = process.platform): string {
  const reason = messageOf(cause).split('\n')[0];
  const { glibc, glibcxx, macos } = DAWN_NEEDS;
  let remedy = 'install the npm package "webgpu"';
  if (/dawn\.node/.test(reason) && /^Cannot find module/.test(reason)) {
    remedy = `it has no binary for ${platform} on ${process.arch}`;
  } else if ((cause as NodeJS.ErrnoException)?.code === 'ERR_DLOPEN_FAILED') {
    const needs: Record<string, string> = {
      linux: `glibc ${glibc} and libstdc++ with GLIBCXX_${glibcxx}, as in Debian 12 or Ubuntu 22.04; musl will not do`,
      darwin: `macOS ${macos}`,
    };
    remedy =
      platform in needs ? `its binary needs at least ${needs[platform]}` : 'the system refused its binary';
  }
  return `Dawn did not load (${reason}); ${remedy}`;
}
