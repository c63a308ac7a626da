import {
  BACKENDS,
  type Backend,
  type PreparedSample,
  type Sample,
  type SampleFlags,
  show,
} from '@trefoil/core';
import { refusal } from '@trefoil/core/internal';
import { isSoftware } from '@trefoil/runtime-webgpu';
import { Command } from 'commander';
import {
  describeDevice,
  HOW_TO_GET,
  isInCi,
  type Opened,
  openBackends,
  requireBackends,
} from '../compute/backends.js';
import { type ComputeFlags, examples, withComputeFlags } from '../compute/options.js';
import { makeFolder } from '../files/replace-file.js';
import { withPixelLimit } from '../image/flags.js';
import { EXIT } from '../process/exit.js';
import { withImages, writeSampleFiles } from '../samples/files.js';
import { withSampleFlags } from '../samples/flags.js';
import { SAMPLES } from '../samples/list.js';
import { qatestsOf, type Trial } from '../samples/qatests.js';
import { print, printJson, progress, warnLoudly } from '../show/output.js';

interface RunFlags extends ComputeFlags {
  qa?: boolean;
  quick?: boolean;
}

interface Run {
  sample: string;
  qatest?: string;
  backend: Backend;
  passed: boolean;
  ms: number;
  result: unknown;
}

async function chooseBackends({ backend, device: adapter }: ComputeFlags): Promise<Opened> {
  if (backend === undefined)
    return isInCi() ? requireBackends('all', adapter) : openBackends(BACKENDS, adapter);
  if (backend !== 'auto') return requireBackends(backend, adapter);
  // A sample times data that is already in place, so transfers do not count against a GPU.
  const { backends, device } = await openBackends(BACKENDS, adapter);
  if (device && !isSoftware(device.adapterInfo)) return { backends: ['webgpu'], missing: [], device };
  return { backends: [backends.includes('wasm') ? 'wasm' : 'reference'], missing: [] };
}

function jsonOf(runs: readonly Run[], { backends, missing, device }: Opened): object {
  const summarise = (own: readonly Run[]): { passed: boolean; runs: readonly Run[] } => ({
    passed: own.every((run) => run.passed),
    runs: own,
  });
  const whole = { ...summarise(runs), adapter: device && describeDevice(device), skipped: missing };
  if (backends.length + missing.length === 1) return { backend: backends[0], ...whole };
  const results = backends.map((backend) => ({
    backend,
    ...summarise(runs.filter((run) => run.backend === backend)),
  }));
  return { backend: 'all', ...whole, agree: whole.passed, results };
}

async function runSamples(
  samples: readonly Sample[],
  own: SampleFlags,
  flags: RunFlags,
  folder?: string,
): Promise<void> {
  const trials = samples.flatMap((sample): Trial[] =>
    flags.qa ? qatestsOf(sample, own) : [{ sample, own }],
  );
  const prepare = ({ sample, own }: Trial): PreparedSample =>
    sample.prepare(flags.quick ? { ...sample.quickFlags, ...own } : own);
  // Bad flags are refused before a device is opened. Later inputs are made in their turn, to save memory.
  const first = prepare(trials[0]);
  const opened = await chooseBackends(flags);
  if (folder !== undefined) await makeFolder(folder);
  const { backends, missing, device } = opened;
  const say = flags.json ? (): void => {} : print;
  if (device) say(`GPU: ${describeDevice(device)}`, '');

  const runs: Run[] = [];
  for (const [index, trial] of trials.entries()) {
    const { sample, qatest } = trial;
    const program = index === 0 ? first : prepare(trial);
    const name = qatest ? `${sample.name} ${qatest}` : sample.name;
    say(`${name}: ${program.heading}`);
    for (const backend of backends) {
      progress(`running ${name} on ${backend}`);
      const { passed, ms, result, lines, files } = await program.run(backend, {
        device,
        onProgress: progress,
      });
      runs.push({ sample: sample.name, qatest, backend, passed, ms, result });
      say(`  ${backend}: ${passed ? 'Test passed' : 'Test FAILED'}`, ...lines.map((line) => `    ${line}`));
      if (folder === undefined || backend !== backends[0]) continue;
      const count = await writeSampleFiles(folder, files?.() ?? []);
      say(`    wrote ${count} file${count === 1 ? '' : 's'} to ${folder}`);
    }
    say('');
  }

  const failed = runs.filter(({ passed }) => !passed).length;
  if (failed > 0) process.exitCode = EXIT.checkFailed;
  if (flags.json) printJson(jsonOf(runs, opened));
  const agreement = backends.length > 1 ? `: ${new Intl.ListFormat('en-GB').format(backends)} agree` : '';
  say(failed > 0 ? `FAILED: ${failed} of ${runs.length} runs.` : `Passed${agreement}.`);
  for (const { backend, reason } of missing) {
    warnLoudly([`SKIPPED: the ${backend} backend`, reason, HOW_TO_GET[backend]]);
  }
}

function sampleCommand(sample: Sample): Command {
  const command = withSampleFlags(new Command(sample.name).description(sample.summary), sample);
  if (sample.files) command.option('-o, --output <folder>', `where to write ${sample.files}`);
  if (sample.flags.some(({ kind }) => kind === 'image')) withPixelLimit(command);
  return command
    .addHelpText(...examples(...sample.examples.map((flags) => `run ${sample.name} ${flags}`)))
    .action(async ({ output, maxPixels, ...own }: SampleFlags & { output?: string; maxPixels?: number }) =>
      runSamples([sample], await withImages(sample, own, maxPixels), command.optsWithGlobals(), output),
    );
}

export function runCommand(): Command {
  const command = new Command('run')
    .description('Run a sample, by its CUDA name, and check its result; with no name, every sample')
    .usage('[sample] [options]');
  for (const sample of SAMPLES) command.addCommand(sampleCommand(sample));
  return withComputeFlags(command, 'all that this machine has')
    .option('--qa', "run every qatest of the samples' manifests")
    .option('--quick', 'shrink the inputs that take minutes on a software adapter')
    .addHelpText(
      ...examples('run', 'run --qa', 'run reduction --type=float --kernel=3', 'run reduction --help'),
    )
    .allowExcessArguments()
    .action((flags: RunFlags) => {
      if (command.args.length === 0) return runSamples(SAMPLES, {}, flags);
      const names = SAMPLES.map(({ name }) => name).join(', ');
      throw refusal(`there is no sample ${show(command.args[0])}; there are: ${names}`);
    });
}
