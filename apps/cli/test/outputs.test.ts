// Outputs that go somewhere awkward: a closed stream, a full disk, a link.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { readNetpbm, writeNetpbm, writeNpy } from '@trefoil/formats';
import { describe, expect, test } from 'vitest';
import { bin, expectRefusal, folder, jsonHere, paste, save, trefoilHere } from './trefoil.js';

const at = (name) => join(folder, name);
const data = Float32Array.from({ length: 64 }, (_, i) => i);
save('a.npy', writeNpy(data, { shape: [8, 8] }));
save('wide.npy', writeNpy(Float64Array.from(data), { shape: [8, 8] }));
save('a.mtx', '%%MatrixMarket matrix coordinate real general\n1 1 1\n1 1 2\n');
save(
  'sum.mjs',
  'export default ({ values }) => ({ sum: Float32Array.of(values.reduce((a, b) => a + b, 0)) })',
);
const SMALL = ['--runs', '1', '--supports', 'count<=2'];

test.each([
  ['solve a.mtx --backend reference -o closed.npy', 0],
  ['blur wide.npy --sigma 1 --backend reference -o closed.pfm', 0],
  [`check sum --module sum.mjs ${SMALL.join(' ')} -o closed.json`, 0],
  ['reduce none.csv', 2],
])('with stdout and stderr closed, %s gives status %i', async (command, status) => {
  const words = command.split(' ');
  const child = spawn(process.execPath, [bin, ...words], { cwd: folder });
  for (const stream of child.stdio) stream.destroy();
  expect((await once(child, 'exit'))[0]).toBe(status);
  expect(existsSync(at(words.at(-1)))).toBe(status === 0);
});

describe.runIf(existsSync('/dev/full'))('with no room', () => {
  test.each([
    '--help',
    'reduce a.npy --backend reference --json',
    "cases sum -o told --runs 1 --supports 'count<=1'",
  ])('for stdout, %s says so', (command) => {
    const stderr = 'trefoil: standard output: cannot be written: the disk is full\n';
    expect(paste(`trefoil ${command} >/dev/full`)).toMatchObject({ status: 2, stderr });
  });

  test('for stderr, the work is done', () => {
    expect(paste('trefoil blur wide.npy --sigma 1 --backend reference -o noted.npy 2>/dev/full').status).toBe(
      0,
    );
    expect(existsSync(at('noted.npy'))).toBe(true);
  });
});

mkdirSync(at('disk'));
/** The disk is one page of memory, in a namespace that ends with the command. What is left on it is printed. */
function onSmallDisk(command) {
  const script = `mount -t tmpfs -o size=4k none disk && { ${command}; status=$?; ls -A disk; exit $status; }`;
  const options = { cwd: folder, encoding: 'utf8' };
  return spawnSync('unshare', ['-rm', 'sh', '-c', script, 'sh', process.execPath, bin], options);
}

describe.runIf(onSmallDisk('true').status === 0)('on a full disk', () => {
  test.each([
    '"$@" filter a.npy --gt 0 --backend reference -o disk/a.csv',
    '"$@" blur a.npy --sigma 1 --backend reference -o disk/a.pfm',
    '"$@" init sum --language wgsl -o disk/',
    '"$@" cases sum -o disk/cases; status=$?; rmdir disk/cases; (exit $status)',
    'TMPDIR=disk "$@" check sum --exec true',
  ])('%s says so, and leaves nothing', (command) => {
    const { status, stdout, stderr } = onSmallDisk(`echo >disk/old; ${command}`);
    expect({ status, stdout }).toEqual({ status: 2, stdout: 'old\n' });
    expect(stderr).toMatch(/^trefoil: .*the disk is full.*\n$/);
  });

  test('stdout that fits only in part is not cut in silence', () => {
    const { status, stderr } = onSmallDisk('printf %4090s >disk/out; "$@" list --json >>disk/out');
    expect(status).toBe(2);
    expect(stderr).toMatch(/standard output: .*the disk is full/);
  });

  test('a port that has no room for its outputs is not blamed', () => {
    const roomy = 'mount -o remount,size=256k disk; TMPDIR=disk';
    const port = `--exec 'head -c 300000 /dev/zero >"$1/sum.npy"; :'`;
    const { status, stderr } = onSmallDisk(`${roomy} "$@" check sum ${port} --runs 1 --supports 'count<=1'`);
    expect(status).toBe(2);
    expect(stderr).toMatch(/^trefoil: the port's cases .*the disk is full; set TMPDIR/);
  });
});

describe.skipIf(process.platform === 'win32')('a link to nothing', () => {
  const blur = 'blur a.npy --sigma 1 --backend reference -o';

  test('is written through, as the system would follow it', async () => {
    mkdirSync(at('real/inner'), { recursive: true });
    symlinkSync('real/inner', at('alias'));
    symlinkSync('../new.npy', at('real/inner/second.npy'));
    symlinkSync('alias/second.npy', at('first.npy'));
    await jsonHere(`${blur} first.npy`);
    expect(readdirSync(at('real')).sort()).toEqual(['inner', 'new.npy']);
    for (const link of ['first.npy', 'alias/second.npy'])
      expect(lstatSync(at(link)).isSymbolicLink()).toBe(true);
  });

  test('may name a new folder', async () => {
    symlinkSync('made', at('cases'));
    await jsonHere(['cases', 'sum', '-o', 'cases/', ...SMALL]);
    expect(readdirSync(at('made'))).toContain('00001');
  });

  test('is refused if it leads into no folder, or round in a circle', async () => {
    symlinkSync('none/a.npy', at('lost.npy'));
    symlinkSync('round.npy', at('round.npy'));
    await expectRefusal(`${blur} lost.npy`, /its folder does not exist/);
    await expectRefusal(`${blur} round.npy`, /in a circle/);
  });
});

test("a PFM's scale is carried into PFM, and its loss elsewhere is told", async () => {
  save('scaled.pfm', writeNetpbm({ data, width: 8, height: 8, scale: 2.5 }));
  expect((await jsonHere('info scaled.pfm')).scale).toBe(2.5);
  for (const command of [
    'blur --sigma 0',
    'convolve --kernel-x 1',
    'segment --regions 2 --style boundaries',
  ]) {
    await jsonHere(`${command} scaled.pfm --backend reference -o kept.pfm`);
    const kept = readNetpbm(readFileSync(at('kept.pfm')));
    expect(kept.scale).toBe(-2.5);
    if (kept.channels === 1) expect(kept.data).toEqual(data);
  }
  const { stderr } = await trefoilHere('blur scaled.pfm --sigma 0 --backend reference -o plain.npy');
  expect(stderr).toMatch(/scale, 2.5, is kept only in PFM/);
});
