import { lstat, readFile, stat } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import { show, TrefoilError } from '@trefoil/core';
import { refusal } from '@trefoil/core/internal';
import { signatureContract } from '@trefoil/oracle';
import { readText } from '../check/runners.js';
import type { OutputFlags } from '../compute/options.js';
import { makeFolder, replaceFile } from '../files/replace-file.js';
import { contractOf } from '../jobs/contracts.js';
import { JOBS } from '../jobs/list.js';
import { print, printJson } from '../show/output.js';
import { draftLaunch } from './draft-launch.js';
import { LANGUAGES, quote } from './languages.js';
import { outlineOf } from './outline.js';

export interface InitFlags extends OutputFlags {
  language?: string;
  from?: string;
  signature?: string;
  output?: string;
  force?: boolean;
}

/** A job without a starter in this language gets an outline, from its signature. */
async function starterOf(job: string, language: string): Promise<{ text: string; isOutline: boolean }> {
  const { extension, harnessLine } = LANGUAGES[language];
  const read = (name: string): Promise<string> =>
    readFile(new URL(`../../starters/${language}/${name}${extension}`, import.meta.url), 'utf8');
  const starter = Object.hasOwn(JOBS, job) ? await read(job).catch(() => undefined) : undefined;
  const text = starter ?? outlineOf(await contractOf(job, {}), language);
  const harness = harnessLine && (await read('harness'));
  return {
    text: harness ? text.replace(harnessLine, () => harness.trimEnd()) : text,
    isOutline: starter === undefined,
  };
}

async function chooseFile(
  name: string,
  language: string,
  { output = '.', force }: InitFlags,
): Promise<string> {
  const { extension, accepts, refuses } = LANGUAGES[language];
  if (output === '') throw refusal('--output is empty, but must name a file');
  const isFolder = /[\\/]$/.test(output) || (await stat(output).catch(() => undefined))?.isDirectory();
  const file = isFolder ? join(output, name + extension) : output;
  if (accepts && !accepts.includes(extname(file))) {
    const rule = `must end in ${accepts.join(' or ')}, or in a slash for a folder`;
    throw refusal(`${file}: the name of a ${language} port ${rule}`);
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

/** A name that starts with a dash would be taken for a flag, and one with @ for a file of flags. */
const asArgument = (file: string): string => (/^[-@]/.test(file) ? `./${file}` : file);
const stemOf = (path: string): string => basename(path, extname(path));

async function write(file: string, text: string): Promise<void> {
  await makeFolder(dirname(file));
  await replaceFile(file, Buffer.from(text));
}

async function writeStarter(job: string, language: string, flags: InitFlags): Promise<void> {
  const { text, isOutline } = await starterOf(job, language);
  const file = await chooseFile(Object.hasOwn(JOBS, job) ? job : `${stemOf(job)}-port`, language, flags);
  await write(file, text);
  const { build, flag } = LANGUAGES[language].steps(asArgument(file));
  const check = `trefoil check ${quote(asArgument(job))} ${flag}`;
  const next = isOutline
    ? `It is an outline: fill it in, then ${build ? 'build and ' : ''}check`
    : build
      ? 'Build and check'
      : 'Check';
  if (flags.json) printJson({ job, language, file, build, check, ...(isOutline && { isOutline }) });
  else print(`Wrote ${file}. ${next} it with:`, ...(build ? [`  ${build}`] : []), `  ${check}`);
}

async function writeLaunch(job: string | undefined, shader: string, flags: InitFlags): Promise<void> {
  const { signature } = flags;
  const contract = job === undefined ? signature && signatureContract(signature) : await contractOf(job, {});
  const text = draftLaunch(shader, await readText(shader), contract || undefined);
  const file = await chooseFile(`${stemOf(shader)}.launch`, 'typescript', flags);
  await write(file, text);
  const truth = signature
    ? `--against REFERENCE --signature ${quote(signature)}`
    : quote(asArgument(job ?? 'JOB'));
  const check = `trefoil check ${truth} --wgsl ${quote(asArgument(shader))} --launch ${quote(asArgument(file))}`;
  if (flags.json) printJson({ job, file, check });
  else print(`Wrote ${file}. It is a draft: go through its TODOs, then check the shader with:`, `  ${check}`);
}

export async function init(job: string | undefined, flags: InitFlags): Promise<void> {
  if (flags.signature !== undefined && (job !== undefined || flags.from === undefined))
    throw refusal('--signature is only for use with --from, and without a job');
  if (flags.from !== undefined) return writeLaunch(job, flags.from, flags);
  if (job !== undefined && flags.language !== undefined) return writeStarter(job, flags.language, flags);
  throw refusal('give a job and --language, or --from and a shader');
}
