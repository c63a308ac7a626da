// The built code is read, so an import of types alone does not count.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { init, parse } from 'es-module-lexer';
import { expect, test } from 'vitest';

const PACKAGES = join(import.meta.dirname, '../../../packages');

/** What each package below the samples may import. Any other package is a sample, and may import these. */
const BELOW = {
  core: [],
  formats: ['core'],
  manifest: ['core'],
  'runtime-wasm': ['core'],
  'runtime-webgpu': ['core'],
  wgsl: ['core'],
  sanitizer: ['core', 'wgsl'],
  oracle: ['core', 'formats', 'runtime-webgpu', 'sanitizer', 'wgsl'],
  'tensor-contracts': ['core', 'oracle'],
};
const FOR_SAMPLES = ['core', 'runtime-wasm', 'runtime-webgpu', 'oracle', 'primitives'];

/** A contract shares only these with the backends. None of them computes a result. */
const FOR_CONTRACTS = /^(types\.js|@trefoil\/core|@trefoil\/oracle|fast-check)$/;
const ARGUMENT_CHECKS =
  /^import \{( (check(Choice|Flag|Integer)|invalidArgument|tagOf),?)+ \} from '@trefoil\/core\/internal'$/;

await init;
const packages = readdirSync(PACKAGES);
const samples = packages.filter((name) => !(name in BELOW));

/** Each import of a package, with its target as a path within `dist` or as a package's name. */
function importsOf(name) {
  const root = join(PACKAGES, name, 'dist');
  const files = readdirSync(root, { recursive: true }).filter((file) => file.endsWith('.js'));
  return files.flatMap((file) => {
    const source = readFileSync(join(root, file), 'utf8');
    return parse(source)[0]
      .filter(({ n }) => n)
      .map(({ n, ss, se }) => ({
        file: file.replaceAll(sep, '/'),
        target: n.startsWith('.') ? relative(root, join(root, dirname(file), n)).replaceAll(sep, '/') : n,
        statement: source.slice(ss, se),
      }));
  });
}

const shown = ({ file, target }) => `${file} imports ${target}`;

test.each(packages)('%s imports only what lies below it', (name) => {
  const allowed = [name, ...(BELOW[name] ?? FOR_SAMPLES)];
  const imports = importsOf(name);
  const upward = imports.filter(
    ({ target }) =>
      target.startsWith('..') || !allowed.includes(/^@trefoil\/([^/]+)/.exec(target)?.[1] ?? name),
  );
  expect(imports).not.toEqual([]);
  expect(upward.map(shown)).toEqual([]);
});

test.each(samples)('the contracts of %s share no code with its backends', (name) => {
  const imports = importsOf(name).filter(({ file }) => file.startsWith('oracle/'));
  const shared = imports.filter(
    ({ target, statement }) =>
      !(target.startsWith('oracle/') || FOR_CONTRACTS.test(target) || ARGUMENT_CHECKS.test(statement)),
  );
  expect(imports).not.toEqual([]);
  expect(shared.map(shown)).toEqual([]);
});

test.each(samples)('the backends of %s load no contract', (name) => {
  const loading = importsOf(name).filter(
    ({ file, target }) =>
      !/^(oracle|sample)\//.test(file) && /^(oracle\/|@trefoil\/oracle|fast-check)/.test(target),
  );
  expect(loading.map(shown)).toEqual([]);
});
