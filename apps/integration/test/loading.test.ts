import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { hasWebgpu } from '../../../test-support/backends.js';

const SCRIPT = `
  const hasDawn = () => process.report.getReport().sharedObjects.some((file) => /dawn/.test(file));
  const packages = ['reduction', 'aggregated-atomics', 'convolution', 'conjugate-gradient', 'segmentation-tree', 'primitives'];
  const api = {};
  for (const name of packages) {
    for (const entry of ['/reference', '/wasm', '/webgpu']) await import('@trefoil/' + name + entry);
    Object.assign(api, await import('@trefoil/' + name));
  }
  const data = Float32Array.from({ length: 1000 }, (_, i) => i);
  const total = await api.sum(data);
  await api.sum(data, { exact: true });
  await api.histogram(data);
  await api.sort(data);
  await api.segmentImage(await api.gaussianBlur({ data, width: 40, height: 25 }, { sigma: 2 }));
  await api.solve(api.csrFromTriplets({ rowCount: 1000, rows: data, columns: data, values: data.map((i) => i + 1) }), data);
  const afterAuto = hasDawn();
  await (await import('@trefoil/runtime-webgpu')).describeAdapters().catch(() => {});
  console.log(JSON.stringify({ total, afterAuto, afterAsking: hasDawn() }));`;

test('importing every package and making small calls does not load Dawn', () => {
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', SCRIPT], {
    cwd: new URL('..', import.meta.url),
    encoding: 'utf8',
  });
  expect(JSON.parse(output)).toMatchObject({
    total: 499_500,
    afterAuto: false,
    ...(hasWebgpu && { afterAsking: true }),
  });
});
