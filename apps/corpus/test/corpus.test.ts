import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { hasWebgpu } from '../../../test-support/backends.js';
import { JOB_NAMES, PORTS, sourceOf } from '../dist/catalogue/index.js';
import { judgeByRival, judgeByTrefoil } from '../dist/judge.js';
import { materialise } from '../dist/materialise.js';
import { merge, tableOf } from '../dist/table.js';

const folder = mkdtempSync(join(tmpdir(), 'trefoil-corpus-test-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const portOf = (id) => PORTS.find((port) => port.id === id);
const ready = async (id) => ({ port: portOf(id), file: await materialise(portOf(id), folder) });
const runsHere = (id) => hasWebgpu || !id.endsWith('.wgsl');

describe('the catalogue', () => {
  const wrong = PORTS.filter(({ group }) => group !== 'correct');
  const correct = PORTS.filter(({ group }) => group === 'correct');

  test('has enough ports of each kind, for every job', () => {
    expect(wrong.length).toBeGreaterThanOrEqual(60);
    expect(wrong.filter(({ form }) => form === 'wgsl').length).toBeGreaterThanOrEqual(20);
    expect(wrong.filter(({ form }) => form === 'cuda').length).toBeGreaterThanOrEqual(5);
    expect(wrong.filter(({ group }) => group === 'blind').length).toBeGreaterThanOrEqual(20);
    expect(correct.length).toBeGreaterThanOrEqual(20);
    for (const ports of [wrong, correct])
      expect(new Set(ports.map(({ job }) => job))).toEqual(new Set(JOB_NAMES));
  });

  test('every replacement applies, and no two ports are alike', () => {
    expect(new Set(PORTS.map(sourceOf)).size).toBe(PORTS.length);
    expect(new Set(PORTS.map(({ id }) => id)).size).toBe(PORTS.length);
  });

  test.each(['no such text', 'total'])('a replacement of "%s" is refused', (from) => {
    expect(() => sourceOf({ ...portOf('correct/sum-serial.js'), edits: [[from, '']] })).toThrow(/not once/);
  });
});

describe('the check', () => {
  test.each(
    [
      ['wrong/sum-running-total.js', 'wrong'],
      ['wrong/filter-at-least.js', 'wrong'],
      ['wrong/bucketize-skips-empty.js', 'wrong'],
      ['wrong/bucket-max-from-zero.js', 'wrong'],
      ['wrong/convolve-unflipped.js', 'wrong'],
      ['wrong/cg-overwrites-b.js', 'modified-input'],
      ['wrong/segment-manhattan.js', 'wrong'],
      ['wrong/sum-reads-past-end.wgsl', 'wrong'],
      ['wrong/filter-unsigned.wgsl', 'wrong'],
      ['wrong/bucketize-writes-past-end.wgsl', 'out-of-bounds'],
      ['wrong/bucket-max-zeroed-table.wgsl', 'wrong'],
      ['wrong/convolve-flat-clamp.wgsl', 'wrong'],
      ['wrong/cg-uncleared-x.wgsl', 'wrong'],
      ['wrong/sum-no-barrier.wgsl', 'race'],
      ['wrong/rms-norm-source-offset.wgsl', 'out-of-bounds'],
    ].filter(([id]) => runsHere(id)),
  )('fails %s as %s', async (id, kind) => {
    expect((await judgeByTrefoil(await ready(id), { seed: 1, runs: 30 })).failure?.kind).toBe(kind);
  });

  test.each(
    [
      ['correct/sum-flushed.js', 'count <= 600'],
      ['correct/convolve-direct.js', 'width <= 12, height <= 12, radius <= 4'],
      ['correct/cg-jacobi.js', 'rows <= 50'],
      ['correct/segment-hashed-ties.js', 'width <= 12, height <= 12'],
      ['correct/filter-runs.wgsl', 'count <= 300'],
    ].filter(([id]) => runsHere(id)),
  )('passes %s where %s', async (id, supports) => {
    const { verdict, failure } = await judgeByTrefoil(await ready(id), { seed: 1, runs: 10, supports });
    expect({ verdict, failure }).toEqual({ verdict: 'pass', failure: undefined });
  });
});

test.each([
  ['correct/cg-single.js', 'pass'],
  ['wrong/cg-unsquared-tolerance.js', 'fail'],
  ['wrong/cg-overwrites-b.js', 'pass'],
])('allclose gives %s a %s', async (id, verdict) => {
  expect(await judgeByRival(await ready(id), 'allclose')).toEqual({ verdict });
});

test('the table merges machines, and counts a port as caught only if every seed fails it', () => {
  const result = (id, verdicts, sample, allclose) => ({
    ...portOf(id),
    checks: verdicts.map((verdict) => ({ verdict })),
    rivals: { sample: { verdict: sample }, allclose: { verdict: allclose } },
  });
  const table = tableOf(
    merge([
      { ...portOf('wrong/sum-no-sync.cu'), checks: [], rivals: {}, skipped: 'there is no nvcc' },
      result('wrong/sum-no-sync.cu', ['fail', 'fail'], 'pass', 'fail'),
      result('wrong/sum-tf32.js', ['fail'], 'fail', 'pass'),
      result('wrong/sum-tf32.js', ['pass'], 'pass', 'pass'),
      result('correct/segment-jumping.js', ['pass'], 'skipped', 'pass'),
      result('correct/sum-serial.js', ['pass', 'fail'], 'pass', 'pass'),
    ]),
  );
  expect(table).toContain('| Wrong `sum` ports caught | 2 | 1 |  | 1 | 1 |');
  expect(table).toContain('| **Correct ports accused** | 2 | 1 |  | 0 of 1 | 0 |');
});
