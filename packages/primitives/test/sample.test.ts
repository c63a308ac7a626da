import { scanSample, sortSample } from '@trefoil/primitives/sample';
import { requestDevice } from '@trefoil/runtime-webgpu';
import { expect, test } from 'vitest';
import { backends, hasWebgpu } from '../../../test-support/backends.js';
import { editShaders } from '../../../test-support/devices.js';

test.each([
  // The first draws of rand() after srand(2009) are 1000717115 and 1824263957.
  [scanSample, { n: 3 }, { last: 2824981072 }],
  [sortSample, { n: 3000, keybits: 4, iterations: 2 }, { first: 0, last: 15 }],
  [
    sortSample,
    { n: 3000, keybits: 4, float: true, keysonly: true, iterations: 1 },
    { first: 0, last: 15 / 16 },
  ],
])('sample %# passes on every backend', async (sample, flags, result) => {
  const prepared = sample.prepare(flags);
  for (const backend of backends) expect(await prepared.run(backend)).toMatchObject({ passed: true, result });
});

test.runIf(hasWebgpu).each([
  [scanSample, {}, 'combine(earlier, scan.before)', 'scan.before', /wrong for arrays/],
  [sortSample, { iterations: 1 }, '= payloadOf((*own)[item]);', '= 0u;', /has lost its key/],
])('sample %# fails if its kernel is wrong', async (sample, flags, from, to, message) => {
  const device = editShaders(await requestDevice(), (code) => code.replaceAll(from, to));
  // More than one tile, on any adapter.
  const { passed, lines } = await sample.prepare({ n: 20_000, ...flags }).run('webgpu', { device });
  device.destroy();
  expect([passed, lines.at(-1)]).toEqual([false, expect.stringMatching(message)]);
});
