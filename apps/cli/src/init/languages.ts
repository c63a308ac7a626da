export interface Language {
  extension: string;
  /** Where a tool goes by the extension, those that it takes. */
  accepts?: readonly string[];
  /** What its tool cannot take in a path. */
  refuses?: { pattern: RegExp; tool: string };
  /** The line of a starter that its language's harness replaces. */
  harnessLine?: RegExp;
  /** The command that builds a file, if any, and the flag that gives it to `check`. */
  steps(file: string): { build?: string; flag: string };
}

/** One word for a POSIX shell. */
export function quote(word: string): string {
  return /^[\w./+:@,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export const LANGUAGES: Readonly<Record<string, Language>> = {
  wgsl: { extension: '.wgsl', steps: (file) => ({ flag: `--wgsl ${quote(file)}` }) },
  cuda: {
    extension: '.cu',
    accepts: ['.cu'],
    // nvcc gives paths to a shell in double quotes, and the file's own name to fatbinary in a list.
    refuses: {
      pattern: process.platform === 'win32' ? /,(?=[^\\/]*$)/ : /[$`"\\\n]|,(?=[^/]*$)/,
      tool: 'nvcc',
    },
    harnessLine: /^#include "harness\.cu"$/m,
    steps(file) {
      const program = file.slice(0, -'.cu'.length);
      return {
        build: `nvcc -O2 ${quote(file)} -o ${quote(program)}`,
        // The shell would look a bare name up in PATH, and find its own `sum`.
        flag: `--exec ${quote(quote(program.includes('/') ? program : `./${program}`))}`,
      };
    },
  },
  typescript: {
    extension: '.ts',
    accepts: ['.ts', '.mts'],
    steps: (file) => ({ flag: `--module ${quote(file)}` }),
  },
  python: {
    extension: '.py',
    harnessLine: /^from harness import .*$/m,
    steps: (file) => ({ flag: `--exec ${quote(`python3 ${quote(file)}`)}` }),
  },
};
