import { availableParallelism } from 'node:os';
import { BACKENDS } from '@trefoil/core';
import { type AdapterDescription, describeAdapters } from '@trefoil/runtime-webgpu';
import { Command } from 'commander';
import { HOW_TO_GET, openBackends } from '../compute/backends.js';
import { examples, type OutputFlags, withJsonFlag } from '../compute/options.js';
import { align, print, printJson } from '../show/output.js';

function describeAdapter(adapter: AdapterDescription, number: number): string[] {
  const { name, software, source, subgroupSizes, features, limits } = adapter;
  const indent = (line: string): string => `    ${line}`;
  return [
    '',
    `Adapter ${number}: ${name} (${software ? 'software' : 'hardware'})`,
    `  driver: ${source}`,
    `  subgroup size: ${subgroupSizes ? [...new Set(subgroupSizes)].join(' to ') : 'no subgroups'}`,
    '  features:',
    ...features.map(indent),
    '  limits:',
    ...align(Object.entries(limits).map(([limit, value]) => [limit, String(value)])).map(indent),
  ];
}

async function doctor({ json }: OutputFlags): Promise<void> {
  const { missing, device } = await openBackends(BACKENDS);
  const adapters = device ? await describeAdapters() : [];
  const backends = BACKENDS.map((backend) => {
    const reason = missing.find((entry) => entry.backend === backend)?.reason;
    return { backend, available: !reason, reason, advice: reason && HOW_TO_GET[backend] };
  });
  const machine = {
    node: process.version,
    platform: `${process.platform} ${process.arch}`,
    cores: availableParallelism(),
  };
  if (json) {
    printJson({ ...machine, backends, adapters });
    return;
  }
  const rows = backends.flatMap(({ backend, reason, advice = '' }) =>
    reason
      ? [
          [backend, `MISSING: ${reason}`],
          ['', advice],
        ]
      : [[backend, 'available']],
  );
  print(
    `Node.js ${machine.node} on ${machine.platform}, ${machine.cores} cores`,
    '',
    ...align(rows),
    ...adapters.flatMap(describeAdapter),
  );
}

export function doctorCommand(): Command {
  return withJsonFlag(new Command('doctor'))
    .description('Show the backends and WebGPU adapters found, with their features and limits')
    .addHelpText(...examples('doctor', 'doctor --json'))
    .action(doctor);
}
