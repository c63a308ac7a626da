// Finds what a port started. A child may leave its process group, lose its parent and clear its environment, but it
// inherits its resource limits, and Linux shows them. The limit on file locks has no effect, so it holds a random mark.
import { randomInt } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';

export const HAS_SHELL: boolean = process.platform !== 'win32' && existsSync('/bin/sh');

export function newMark(): string {
  return String(randomInt(2 ** 47, 2 ** 48 - 1));
}

/**
 * The words that run a command with this mark. They leave an unmarked watchdog, which ends the command and all that
 * it started when descriptor 4 closes, as it does even if the check is killed.
 */
export function marking(mark: string): string[] {
  const marked = `grep -ls ' ${mark} ' /proc/[0-9]*/limits | cut -d/ -f3`;
  const script = [
    `( { read _ <&4; kill -9 $(${marked}); kill -9 0; } >/dev/null 2>&1 3<&- & )`,
    // The limit's letter in bash, and in dash.
    `{ ulimit -S -x ${mark} || ulimit -S -w ${mark}; } 2>/dev/null`,
    'exec "$@" 4<&-',
  ];
  return ['/bin/sh', '-c', script.join('\n'), 'sh'];
}

export function tryKill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

function shows(path: string, text: string): boolean {
  try {
    return readFileSync(path).includes(text);
  } catch {
    return false;
  }
}

/** The environment has the mark too, for where the limit cannot be set. */
export function killMarked(mark: string): void {
  if (process.platform !== 'linux') return;
  const seen = new Set<string>();
  // One may start another before it is killed.
  for (let hasKilled = true; hasKilled; ) {
    hasKilled = false;
    for (const pid of readdirSync('/proc')) {
      if (!/^\d+$/.test(pid) || seen.has(pid)) continue;
      seen.add(pid);
      if (!shows(`/proc/${pid}/limits`, ` ${mark} `) && !shows(`/proc/${pid}/environ`, `=${mark}\0`))
        continue;
      tryKill(Number(pid));
      hasKilled = true;
    }
  }
}
