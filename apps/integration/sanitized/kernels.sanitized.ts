import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeHalf } from './sizes.js';

const PACKAGES = join(import.meta.dirname, '../../../packages');

/** Of all the shaders that were compiled. */
const linesSeen = new Set();
const linesOf = (code) => code.split('\n').map((line) => line.trim());

describeHalf(0, (code) => {
  for (const line of linesOf(code)) linesSeen.add(line);
});

// Shaders are put together from fragments, so a file is known by the lines that no other has.
test('those jobs use every shader', () => {
  const paths = readdirSync(PACKAGES).flatMap((name) =>
    readdirSync(join(PACKAGES, name, 'src'), { recursive: true }).flatMap((path) =>
      path.endsWith('.wgsl') ? join(name, 'src', path) : [],
    ),
  );
  const files = paths.map((path) => linesOf(readFileSync(join(PACKAGES, path), 'utf8')));
  const isOwn = (line) => files.filter((lines) => lines.includes(line)).length === 1;
  const isSeen = (line) => linesSeen.has(line);
  const isUsed = (lines) => (lines.some(isOwn) ? lines.filter(isOwn).some(isSeen) : lines.every(isSeen));
  expect(paths.filter((_, i) => !isUsed(files[i]))).toEqual([]);
});
