import { Command } from 'commander';
import {
  type DataFile,
  noteAssumptions,
  parseDataFile,
  type TextFlags,
  withTextFlags,
} from '../data-file.js';
import { parseFile } from '../files.js';
import { examples, type OutputFlags, withJsonFlag } from '../options.js';
import { align, print, printJson } from '../output.js';

function fieldsOf(file: DataFile): Record<string, unknown> {
  if (file.format === 'npy') {
    const { shape, dtype, descr, fortranOrder, version, data } = file.array;
    return { format: 'npy', shape, dtype, count: data.length, descr, fortranOrder, version };
  }
  const { rowCount, columnCount, names, delimiter } = file.table;
  // One column is a vector, as in NumPy's loadtxt.
  if (columnCount === 1) return { format: 'text', shape: [rowCount], dtype: 'float64', columns: names };
  return { format: 'text', shape: [rowCount, columnCount], dtype: 'float64', columns: names, delimiter };
}

async function info(path: string, flags: TextFlags & OutputFlags): Promise<void> {
  const file = await parseFile(path, (bytes) => parseDataFile(path, bytes, flags));
  noteAssumptions(path, file);
  const fields = fieldsOf(file);
  if (flags.json) {
    printJson(fields);
    return;
  }
  const rows = Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [name, /^(format|dtype|descr)$/.test(name) ? `${value}` : JSON.stringify(value)]);
  print(...align(rows));
}

export function infoCommand(): Command {
  const command = new Command('info')
    .description('Show what a data file holds')
    .argument('<file>', '.npy, CSV or other text; - for standard input');
  return withTextFlags(withJsonFlag(command))
    .addHelpText('after', examples('info weights.npy', 'info prices.csv --json'))
    .action(info);
}
