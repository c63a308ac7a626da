import { messageOf, TrefoilError } from '@trefoil/core';
import {
  check,
  describeReport,
  judgeStored,
  type Report,
  referenceContract,
  signatureContract,
} from '@trefoil/oracle';
import { prepareReports } from '../files/report-files.js';
import { contractOf, flagOf, jobOptionsIn, refuseStrayOptions } from '../jobs/contracts.js';
import { type AnyContract, JOB_NAMES } from '../jobs/list.js';
import { EXIT, exitOnSignals } from '../process/exit.js';
import { note, print, printJson, progress } from '../show/output.js';
import type { CheckFlags } from './flags.js';
import { REPORT_FORMATS, reportFields, saveFailure } from './reports.js';
import { referenceOf, runnerOf } from './runners.js';
import { caseFoldersIn, casesToReplay, optionsOfCases, resultInFiles, resultsInFolders } from './stored.js';

const refusal = (message: string): TrefoilError => new TrefoilError('invalid-argument', message);

/** Each flag, with those of which it needs one. */
const NEEDS: readonly [keyof CheckFlags, ...(keyof CheckFlags)[]][] = [
  ['set', 'file'],
  ['cuda', 'launch'],
  ['launch', 'wgsl', 'cuda'],
  ['arrays', 'python'],
  ['subgroupSize', 'wgsl', 'module'],
  ['allow', 'wgsl', 'module'],
  ['against', 'signature'],
  ['signature', 'against'],
  ['againstLaunch', 'against'],
  ['atol', 'against'],
  ['rtol', 'against'],
];

function checkFlags(job: string | undefined, flags: CheckFlags): void {
  for (const [name, ...others] of NEEDS)
    if (flags[name] !== undefined && others.every((own) => flags[own] === undefined))
      throw refusal(`${flagOf(name)} is only for use with ${others.map(flagOf).join(' or ')}`);
  if ((job === undefined) === (flags.against === undefined))
    throw refusal(
      `give either a job or --against. A job is a contract's module, or one of ${JOB_NAMES.join(', ')}`,
    );
  if (flags.against !== undefined) refuseStrayOptions('--against', flags);
}

async function reportOf(
  contract: AnyContract,
  flags: CheckFlags,
  folders: string[] | undefined,
): Promise<Report<object>> {
  const { seed, runs, thorough, supports, timeout } = flags;
  const runner = await runnerOf(contract, flags);
  if (!runner && supports !== undefined)
    throw new TrefoilError('invalid-argument', '--supports is for a port, and stored results are all judged');
  if (flags.file) return judgeStored(contract, [await resultInFiles(contract, flags)]);
  if (!runner && folders) return judgeStored(contract, resultsInFolders(contract, folders));
  if (!runner)
    throw new TrefoilError(
      'invalid-argument',
      'name a port with --module, --wgsl, --exec, --python or --cuda, or stored results with --cases or --file',
    );
  const only = folders && (await casesToReplay(contract, folders));
  return check(contract, runner, {
    seed,
    runs,
    thorough,
    supports,
    only,
    timeoutMs: timeout && Math.min(Math.ceil(1000 * timeout), 2 ** 31 - 1),
    onProgress: ({ stage, calls }) =>
      progress(stage === 'searching' ? `${calls} calls` : 'shrinking and explaining a failure'),
  });
}

export async function checkJob(job: string | undefined, given: CheckFlags): Promise<void> {
  const { output: paths = [], signature = '' } = given;
  checkFlags(job, given);
  const folders = given.cases && (await caseFoldersIn(given.cases));
  const flags = { ...(folders && (await optionsOfCases(folders))), ...given };
  const declared = job === undefined ? signatureContract(signature) : await contractOf(job, flags);
  const writeReports = await prepareReports(paths, REPORT_FORMATS);
  const reference = job === undefined ? await referenceOf(declared, flags) : undefined;
  await exitOnSignals(async () => {
    const contract = reference ? await referenceContract(reference, signature, flags) : declared;
    await tell(contract, await reportOf(contract, flags, folders), flags, writeReports);
  }).finally(() => reference?.close?.());
}

async function tell(
  contract: AnyContract,
  report: Report<object>,
  flags: CheckFlags,
  writeReports: (report: Report<object>, port: string, folder?: string) => Promise<void>,
): Promise<void> {
  const { save = 'trefoil-failures' } = flags;
  const port = flags.module ?? flags.wgsl ?? flags.exec ?? flags.python ?? flags.cuda;
  // A failure that cannot be saved is still told.
  const folder =
    port === undefined
      ? undefined
      : await saveFailure(save, contract, report, jobOptionsIn(flags)).catch((error: unknown) => {
          note(`the failing case was not saved: ${messageOf(error)}; name another folder with --save`);
          return undefined;
        });
  const portName = port ?? 'stored results';
  if (flags.json) printJson(reportFields(report, portName, folder));
  else
    print(
      ...describeReport(report).split('\n'),
      ...(folder ? ['  Saved', `    ${folder}: run it again with --cases`] : []),
    );
  await writeReports(report, portName, folder);
  if (report.verdict === 'fail') process.exitCode = EXIT.checkFailed;
}
