import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSanitizer, describeFinding, SUBGROUP_SIZES } from '@trefoil/sanitizer';
import { describe, expect, test } from 'vitest';
import { JOBS } from './jobs.js';

const PACKAGES = join(import.meta.dirname, '../../../packages');

/** Of all the shaders that were compiled. */
const linesSeen = new Set();
const linesOf = (code) => code.split('\n').map((line) => line.trim());

describe.each(SUBGROUP_SIZES)('with subgroups of %s', async (subgroupSize) => {
  const sanitizer = createSanitizer({ subgroupSize, seed: SUBGROUP_SIZES.indexOf(subgroupSize) });
  const adapter = await sanitizer.gpu.requestAdapter();
  const device = await adapter.requestDevice({ requiredFeatures: [...adapter.features] });
  const create = device.createShaderModule.bind(device);
  device.createShaderModule = (descriptor) => {
    for (const line of linesOf(descriptor.code)) linesSeen.add(line);
    return create(descriptor);
  };

  test.each(JOBS)('%s is right and clean', async (_, job) => {
    const before = sanitizer.dispatches;
    sanitizer.clearFindings();
    await job(device);
    expect([...sanitizer.findings, ...sanitizer.allowed].map(describeFinding).join('\n')).toBe('');
    expect(sanitizer.dispatches).toBeGreaterThan(before);
  });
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
