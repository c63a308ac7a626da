// This installs the last commit, not the working tree.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { ROOT } from '../../../scripts/published.js';
import { createProject, expectToWorkInNode, expectToWorkInVite, run } from './project.js';
import { expectTypes } from './types.js';

const project = createProject('git');

beforeAll(async () => {
  await expect(run(project, ['pnpm', '--version'])).rejects.toThrow('ENOENT');
  const commit = (await run(ROOT, ['git', 'rev-parse', 'HEAD'])).trim();
  await run(project, ['npm', 'install', `git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}#${commit}`]);
});

test('every entry and the command work in Node.js', () => expectToWorkInNode(project, 'trefoil'));
test("a user's code checks, with Trefoil's declarations", () => expectTypes(project, 'trefoil'));
test('every link that can be reached from the README leads somewhere', () => {
  const pages = new Set([join(project, 'node_modules', 'trefoil', 'README.md')]);
  for (const page of pages) {
    for (const [link] of readFileSync(page, 'utf8')
      .replace(/^```.*?^```/gms, '')
      .matchAll(/(?<=\]\(|src=")(?!https?:)[^)"#]+/g)) {
      const target = join(dirname(page), link);
      expect(existsSync(target), `${link} in ${page}`).toBe(true);
      const next = target.endsWith('.md') ? target : join(target, 'README.md');
      if (existsSync(next)) pages.add(next);
    }
  }
  expect(pages.size).toBeGreaterThan(20);
});
test('Vite builds a page with no plugin', () => expectToWorkInVite(project, 'trefoil'));
