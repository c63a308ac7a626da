import { lstat, readFile, stat } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import { show, TrefoilError } from '@trefoil/core';
import { Argument, Command, Option } from 'commander';
import { JOB_NAMES } from '../jobs.js';
import { examples, type OutputFlags, withJsonFlag } from '../options.js';
import { print, printJson } from '../output.js';
import { makeFolder, replaceFile } from '../replace-file.js';

interface Language {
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
function quote(word: string): string {
  return /^[\w./+:@,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

const LANGUAGES = {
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
} satisfies Record<string, Language>;

interface InitFlags extends OutputFlags {
  language: keyof typeof LANGUAGES;
  output?: string;
  force?: boolean;
}

async function starterOf(job: string, language: InitFlags['language']): Promise<string> {
  const { extension, harnessLine }: Language = LANGUAGES[language];
  const read = (name: string): Promise<string> =>
    readFile(new URL(`../../starters/${language}/${name}${extension}`, import.meta.url), 'utf8');
  const starter = await read(job);
  if (!harnessLine) return starter;
  const harness = await read('harness');
  return starter.replace(harnessLine, () => harness.trimEnd());
}

async function chooseFile(job: string, { language, output = '.', force }: InitFlags): Promise<string> {
  const { extension, accepts, refuses }: Language = LANGUAGES[language];
  if (output === '') throw new TrefoilError('invalid-argument', '--output is empty, but must name a file');
  const isFolder = /[\\/]$/.test(output) || (await stat(output).catch(() => undefined))?.isDirectory();
  const file = isFolder ? join(output, job + extension) : output;
  if (accepts && !accepts.includes(extname(file))) {
    const rule = `must end in ${accepts.join(' or ')}, or in a slash for a folder`;
    throw new TrefoilError('invalid-argument', `${file}: the name of a ${language} port ${rule}`);
  }
  const [character] = refuses?.pattern.exec(file) ?? [];
  if (character) {
    const message = `${file}: ${refuses?.tool} cannot build a file with ${show(character)} in its name; choose another`;
    throw new TrefoilError('invalid-argument', message);
  }
  if (!force && (await lstat(file).catch(() => undefined))) {
    throw new TrefoilError('invalid-file', `${file}: already exists; give --force to replace it`);
  }
  return file;
}

async function writeStarter(job: string, flags: InitFlags): Promise<void> {
  const { language } = flags;
  const file = await chooseFile(job, flags);
  const starter = await starterOf(job, language);
  await makeFolder(dirname(file));
  await replaceFile(file, Buffer.from(starter));

  const { steps }: Language = LANGUAGES[language];
  // A name that starts with a dash would be taken for a flag, and one with @ for a file of flags.
  const { build, flag } = steps(/^[-@]/.test(file) ? `./${file}` : file);
  const check = `trefoil check ${job} ${flag}`;
  if (flags.json) printJson({ job, language, file, build, check });
  else if (build) print(`Wrote ${file}. Build and check it with:`, `  ${build}`, `  ${check}`);
  else print(`Wrote ${file}. Check it with:`, `  ${check}`);
}

export function initCommand(): Command {
  const language = new Option('--language <name>', 'what the port is written in');
  const command = new Command('init')
    .description('Write a small, correct port of a job, to start your own from')
    .addArgument(new Argument('<job>', 'the job to port').choices(JOB_NAMES))
    .addOption(language.choices(Object.keys(LANGUAGES)).makeOptionMandatory())
    .option('-o, --output <file>', 'the file, or a folder for it (default: named after the job)')
    .option('--force', 'replace the file if it exists');
  return withJsonFlag(command)
    .addHelpText('after', examples('init sum --language wgsl', 'init convolve --language cuda -o ports/'))
    .action(writeStarter);
}
