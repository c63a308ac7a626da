// What a check leaves behind: report files, and the folder of a failing case.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Report } from '@trefoil/oracle';
import { writeCase } from '@trefoil/oracle/node';
import { htmlReport, jsonReport, junitReport } from '@trefoil/oracle/reports';
import { createFolder } from '../files/replace-file.js';
import type { AnyContract } from '../jobs/list.js';
import { jsonText } from '../show/output.js';

type Render = (report: Report<object>, portName: string, folder?: string) => string;

export function reportFields(report: Report<object>, port: string, folder?: string): object {
  const fields = jsonReport(report);
  return { ...fields, port, counterexample: fields.counterexample && { ...fields.counterexample, folder } };
}

export const REPORT_FORMATS: Readonly<Record<string, Render>> = {
  '.html': htmlReport,
  '.htm': htmlReport,
  '.xml': junitReport,
  '.json': (...all) => jsonText(reportFields(...all)),
};

/** In a new folder, so that an earlier failure stays. */
export async function saveFailure(
  parent: string,
  contract: AnyContract,
  { counterexample, seed }: Report<object>,
  options: Record<string, unknown> | undefined,
): Promise<string | undefined> {
  if (!counterexample || !contract.signature || counterexample.failures[0].kind === 'did-not-load')
    return undefined;
  const { name, input, output, previous } = counterexample;
  const first = join(parent, `${contract.name.replace(/[^\p{L}\p{N}_-]+/gu, '-')}-${seed}`);
  let folder = first;
  for (let copy = 2; existsSync(folder); copy++) folder = `${first}-${copy}`;
  await createFolder(folder, (own) =>
    writeCase(own, contract, input, { options, name, output, previous, withExpected: true }),
  );
  return folder;
}
