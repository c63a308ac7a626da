import { messageOf } from '@trefoil/core';
import { swiftShaderCacheFolder } from '@trefoil/runtime-webgpu/node';
import { Command } from 'commander';
import { describeDevice, HOW_TO_GET, isInCi, openBackends } from '../compute/backends.js';
import { examples } from '../compute/options.js';
import { canFetchSwiftShader, fetchSwiftShader } from '../compute/swiftshader.js';
import { EXIT } from '../process/exit.js';
import { note, warnLoudly } from '../show/output.js';

async function setup({ optional }: { optional?: boolean }): Promise<void> {
  let { device, missing } = await openBackends(['webgpu']);
  const failures: string[] = [];
  if (!device && canFetchSwiftShader()) {
    note(`no WebGPU adapter found; unpacking SwiftShader, a software one, into ${swiftShaderCacheFolder()}`);
    note("it comes from Debian's chromium-common package, and nothing is installed system-wide");
    await fetchSwiftShader().catch((error: unknown) => failures.push(messageOf(error)));
    ({ device, missing } = await openBackends(['webgpu']));
  }
  if (device) {
    note(`WebGPU runs on ${describeDevice(device)}`);
    return;
  }
  warnLoudly(['WEBGPU IS MISSING', missing[0].reason, ...failures, HOW_TO_GET.webgpu]);
  if (!optional || isInCi()) process.exitCode = EXIT.backendFailed;
}

export function setupCommand(): Command {
  return new Command('setup')
    .description('On Debian with no WebGPU adapter, unpack SwiftShader into a cache folder')
    .option('--optional', 'outside CI, succeed even if no adapter can be had')
    .addHelpText(...examples('setup'))
    .action(setup);
}
