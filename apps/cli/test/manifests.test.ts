// A manifest, its package and the READMEs say the same things.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PORTING_TABLE, portingReport, readManifest } from '@trefoil/manifest';
import { describe, expect, test } from 'vitest';
import { dataFolder, hasData } from '../../../test-support/data.js';
import { SAMPLES } from '../dist/samples/list.js';
import { packageOf } from '../dist/samples/manifests.js';
import { qatestsOf } from '../dist/samples/qatests.js';

const at = (path) => new URL(`../../../${path}`, import.meta.url);
const read = (path) => readFileSync(at(path), 'utf8');
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1).join(' '));

const files = readdirSync(at('manifests')).sort();
const manifests = files.map((file) => readManifest(read(`manifests/${file}`)));
const packages = readdirSync(at('packages'))
  .filter((folder) => existsSync(at(`packages/${folder}/package.json`)))
  .map((folder) => JSON.parse(read(`packages/${folder}/package.json`)));

test("the manifests, the sample packages, the command and the README's table list the same samples", () => {
  expect(manifests.map(({ name }) => `${name}.xml`)).toEqual(files);
  expect(SAMPLES.map(({ name }) => `${name}.xml`).sort()).toEqual(files);
  const samplePackages = packages.filter(({ exports }) => './sample' in exports).map(({ name }) => name);
  expect([...new Set(manifests.map(packageOf))].sort()).toEqual(samplePackages.sort());
  const rows = matches(read('README.md'), /^\| \[`(@trefoil\/[\w-]+)`\]\(.*?\) +\| (\w+) +\|.*\|$/gm);
  expect(rows.sort()).toEqual(manifests.map((each) => `${packageOf(each)} ${each.name}`).sort());
});

test('the porting table names only packages that exist', () => {
  const named = Object.values(PORTING_TABLE).flatMap((rows) => rows.flatMap((row) => row.packages));
  expect(packages.map(({ name }) => name)).toEqual(expect.arrayContaining(named));
});

describe.each(manifests.map((manifest) => [manifest.name, manifest]))('%s', (name, manifest) => {
  const folder = packageOf(manifest).replace('@trefoil', 'packages');
  const sample = SAMPLES.find((each) => each.name === name);

  test("its primary file is its package's sample", async () => {
    expect(existsSync(at(`manifests/${manifest.primaryFile}`))).toBe(true);
    expect(Object.values(await import(`${packageOf(manifest)}/sample`))).toContain(sample);
  });

  test("its package's README names it, with exactly its flags", () => {
    const readme = read(`${folder}/README.md`);
    expect(readme.split('\n')[0]).toBe(`# ${packageOf(manifest)}`);
    const section = readme.split(/^## /m).find((text) => new RegExp(`^The sample( ${name})?\n`).test(text));
    expect(new Set(matches(section, /`trefoil run (\w+)/g))).toEqual(new Set([name]));
    expect(new Set(matches(section, /[`[]--(\w+)/g))).toEqual(new Set(sample.flags.map((flag) => flag.name)));
  });

  test('the command carries it, and takes its qatests', () => {
    expect(read(`apps/cli/dist/manifests/${name}.xml`)).toBe(read(`manifests/${name}.xml`));
    expect(qatestsOf(sample, {})).toHaveLength(Math.max(1, manifest.qatests.length));
  });

  test('the porting table knows all that it lists', () => {
    expect(portingReport(manifest).filter(({ status }) => status === 'unknown')).toEqual([]);
  });

  const originalPath = hasData && join(dataFolder, 'manifests', 'seeds', `${name}.xml`);
  test.runIf(hasData && existsSync(originalPath))("it keeps the original's facts", () => {
    const original = readManifest(readFileSync(originalPath));
    for (const field of ['calls', 'libraries', 'concepts', 'qatests']) {
      expect(new Set(manifest[field]), field).toEqual(new Set(original[field]));
    }
  });
});
