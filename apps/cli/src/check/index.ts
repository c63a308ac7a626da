import { messageOf, TrefoilError } from '@trefoil/core';
import { encodingOf } from '@trefoil/core/internal';
import { type Contract, check, describeReport, judgeStored, type Report, type Runner } from '@trefoil/oracle';
import { isolatedShaderPort, modulePort, programPort } from '@trefoil/oracle/node';
import { EXIT, exitOnSignals } from '../exit.js';
import { parseFile, reworded } from '../files.js';
import { contractOf, jobOptionsIn } from '../job-contracts.js';
import type { JobName } from '../jobs.js';
import { note, print, printJson, progress } from '../output.js';
import { prepareReports } from '../report-files.js';
import type { CheckFlags } from './flags.js';
import { REPORT_FORMATS, reportFields, saveFailure } from './reports.js';
import { caseFoldersIn, casesToReplay, optionsOfCases, resultInFiles, resultsInFolders } from './stored.js';

type AnyContract = Contract<object, object>;

/** By its byte order mark, which is dropped. */
function textOf(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

async function runnerOf(contract: AnyContract, flags: CheckFlags): Promise<Runner<object> | undefined> {
  const { module, wgsl, exec, device: adapter, allow, subgroupSize } = flags;
  const subgroupSizes = flags.sanitize === false ? [] : subgroupSize;
  if (wgsl !== undefined)
    return isolatedShaderPort(contract, await parseFile(wgsl, textOf), { adapter, subgroupSizes, allow });
  if (subgroupSize || allow)
    throw new TrefoilError(
      'invalid-argument',
      '--subgroup-size and --allow are for --wgsl; see `trefoil sanitize`',
    );
  if (module !== undefined) return modulePort(module);
  return exec === undefined ? undefined : programPort(contract, exec, { options: jobOptionsIn(flags) });
}

async function reportOf(
  contract: AnyContract,
  flags: CheckFlags,
  folders: string[] | undefined,
): Promise<Report<object>> {
  const { seed, runs, thorough, supports, timeout, module, wgsl } = flags;
  const runner = await runnerOf(contract, flags);
  if (!runner && supports !== undefined)
    throw new TrefoilError('invalid-argument', '--supports is for a port, and stored results are all judged');
  if (flags.file) return judgeStored(contract, [await resultInFiles(contract, flags)]);
  if (!runner && folders) return judgeStored(contract, resultsInFolders(contract, folders));
  if (!runner)
    throw new TrefoilError(
      'invalid-argument',
      'name a port with --module, --wgsl or --exec, or stored results with --cases or --file',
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
  }).catch((error: unknown) => {
    const file = module ?? wgsl;
    throw file && (error as TrefoilError).code === 'invalid-file'
      ? reworded(error, /^/, `${file.replaceAll('$', '$$$$')}: `)
      : error;
  });
}

export async function checkJob(job: JobName, given: CheckFlags): Promise<void> {
  const { output: paths = [], save = 'trefoil-failures' } = given;
  if (given.set && !given.file) throw new TrefoilError('invalid-argument', '--set is only for --file');
  const folders = given.cases && (await caseFoldersIn(given.cases));
  const flags = { ...(folders && (await optionsOfCases(folders))), ...given };
  const contract = contractOf(job, flags);
  const writeReports = await prepareReports(paths, REPORT_FORMATS);
  const report = await exitOnSignals(() => reportOf(contract, flags, folders));

  const port = given.module ?? given.wgsl ?? given.exec;
  // A failure that cannot be saved is still told.
  const folder =
    port === undefined
      ? undefined
      : await saveFailure(save, contract, report, jobOptionsIn(flags)).catch((error: unknown) => {
          note(`the failing case was not saved: ${messageOf(error)}; name another folder with --save`);
          return undefined;
        });
  const portName = port ?? 'stored results';
  if (given.json) printJson(reportFields(report, portName, folder));
  else
    print(
      ...describeReport(report).split('\n'),
      ...(folder ? ['  Saved', `    ${folder}: run it again with --cases`] : []),
    );
  await writeReports(report, portName, folder);
  if (report.verdict === 'fail') process.exitCode = EXIT.checkFailed;
}
