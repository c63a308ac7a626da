import { Command } from 'commander';
import { examples, type OutputFlags, withJsonFlag } from '../compute/options.js';
import { SAMPLES } from '../samples/list.js';
import { manifestOf, packageOf } from '../samples/manifests.js';
import { align, print, printJson } from '../show/output.js';

function list({ json }: OutputFlags): void {
  const samples = SAMPLES.map(manifestOf).map((manifest) => {
    const { name, title, description, concepts, calls, libraries, qatests } = manifest;
    return { name, title, description, package: packageOf(manifest), concepts, calls, libraries, qatests };
  });
  if (json) {
    printJson({ samples });
    return;
  }
  for (const [index, sample] of samples.entries()) {
    const rows = [
      ['  package', sample.package],
      ['  concepts', sample.concepts.join(', ')],
      ['  qatests', sample.qatests.join(', ')],
    ];
    if (index > 0) print('');
    print(sample.name, `  ${sample.description}`, ...align(rows.filter(([, value]) => value !== '')));
  }
}

export function listCommand(): Command {
  return withJsonFlag(new Command('list').description('List the samples, from their manifests'))
    .addHelpText(...examples('list', 'list --json'))
    .action(list);
}
