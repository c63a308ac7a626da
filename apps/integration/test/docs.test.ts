// Runs the manual's code. Where a comment after an expression gives numbers, its value must begin with them.
import {
  createReadStream,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { poissonMatrix } from '@trefoil/conjugate-gradient/oracle';
import { readMatrixMarket, readNpyChunks, writeNpy } from '@trefoil/formats';
import { sum } from '@trefoil/reduction';
import { createSumPlan } from '@trefoil/reduction/webgpu';
import { BufferUsage, getDevice, Session } from '@trefoil/runtime-webgpu';
import { createSegmentImagePlan } from '@trefoil/segmentation-tree/webgpu';
import { afterAll, expect, test } from 'vitest';
import { hasWebgpu } from '../../../test-support/backends.js';

const ROOT = join(import.meta.dirname, '../../..');
const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    // holding-up/chained.ts runs that page's example.
    .filter((name) => name.endsWith('.md') && name !== 'plans.md')
    .map((name) => `docs/${name}`),
  ...readdirSync(join(ROOT, 'packages')).map((name) => `packages/${name}/README.md`),
].filter((page) => existsSync(join(ROOT, page)));

const EXAMPLES = PAGES.flatMap((page) =>
  [...readFileSync(join(ROOT, page), 'utf8').matchAll(/^```[jt]s\r?\n(.*?)^```/gms)].map(([, code], i) => ({
    name: `${page}, example ${i + 1}`,
    code,
  })),
);

const folder = mkdtempSync(join(tmpdir(), 'trefoil-docs-'));
process.chdir(folder);
afterAll(() => {
  process.chdir(ROOT);
  rmSync(folder, { recursive: true });
});
writeFileSync('sales.csv', 'item,amount\ntea,1.5\n');
writeFileSync('weights.npy', writeNpy(Float32Array.of(1, 2)));
writeFileSync('stiffness.mtx.gz', gzipSync('%%MatrixMarket matrix coordinate real general\n1 1 1\n1 1 2\n'));

const [width, height, count] = [4, 4, 16];

/** What examples take as given. */
function givens(pending) {
  const pixels = new Uint8Array(4 * count);
  return {
    ...{ width, height, count, pixels, createReadStream, readMatrixMarket, readNpyChunks, sum, total: 0 },
    image: { data: pixels, width, height },
    matrix: poissonMatrix(width, height),
    vector: new Float64Array(count),
    context: {
      getImageData: () => ({ data: new Uint8ClampedArray(pixels), width, height }),
      putImageData() {},
    },
    ImageData: class {},
    mySum: (values) => sum(values),
    test: (_, run) => pending.push(run()),
    expect,
  };
}

async function readBackTree(device) {
  const plan = await createSegmentImagePlan(device, { type: 'u8', width, height, channels: 3 });
  return Session.run(device, async (session) => {
    const [image, summary, parents, chosen] = [0, 1, 2, 3].map(() => session.buffer('example', 2 ** 16));
    await session.upload(image, new Uint8Array(3 * count), { type: 'u8' });
    session.submit('example', (encoder) => plan.encode(encoder, { image, summary, parents, chosen }));
    const { bytes } = plan;
    return session.readAll({
      bytes1: [summary, bytes.summary],
      bytes2: [parents, bytes.parents],
      bytes3: [chosen, bytes.chosen],
    });
  });
}

async function givensOnDevice(device, code) {
  const usage = BufferUsage.STORAGE | BufferUsage.COPY_SRC | BufferUsage.COPY_DST;
  const names = [
    'values',
    'kept',
    'keptCount',
    'result',
    'b',
    'x',
    'status',
    'image',
    'summary',
    'parents',
    'chosen',
  ];
  const module = device.createShaderModule({ code: '@compute @workgroup_size(1) fn main() {}' });
  const empty = device.createBindGroupLayout({ entries: [] });
  const layout = device.createPipelineLayout({ bindGroupLayouts: [empty] });
  return {
    ...Object.fromEntries(names.map((name) => [name, device.createBuffer({ size: 2 ** 16, usage })])),
    ...(code.includes('session.upload') && { values: new Float32Array(count) }),
    device,
    encoderOrPass: device.createCommandEncoder(),
    plan: await createSumPlan(device, { type: 'f32', count }),
    mine: device.createComputePipeline({ layout, compute: { module } }),
    myBindings: device.createBindGroup({ layout: empty, entries: [] }),
    pixels: new Uint8Array(3 * count),
    bytesOfStatus: new ArrayBuffer(2 ** 16),
    ...(code.includes('bytes1') && (await readBackTree(device))),
  };
}

function numbersOf(value) {
  return typeof value === 'object' ? Object.values(value).flatMap(numbersOf) : [Number(value)];
}

function claim(value, comment) {
  const claimed = comment.match(/\b\d+(\.\d+)?/g).map(Number);
  expect(numbersOf(value).slice(0, claimed.length), comment).toEqual(claimed);
}

function bodyOf(code) {
  return code
    .replace(/^import (\{[^}]*\}) from ('.*');/gm, 'const $1 = await load($2);')
    .replace(/^import (\w+) from ('.*');/gm, 'const { default: $1 } = await load($2);')
    .replace(/^import ('.*');/gm, 'await load($1);')
    .replace(/^export (default )?/gm, '')
    .replace(
      /^((?:\(?await |tree\.|accumulator\.).*); \/\/ (.*\b\d.*)$/gm,
      (_, value, comment) => `claim(${value}, ${JSON.stringify(comment)});`,
    );
}

test('the manual has examples, and claims among them', () => {
  expect(EXAMPLES.filter(({ code }) => bodyOf(code).includes('claim(')).length).toBeGreaterThan(4);
});

test('wherever the manual asks npx for pnpm, it names the pinned version', () => {
  const { packageManager } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const asked = PAGES.flatMap(
    (page) => readFileSync(join(ROOT, page), 'utf8').match(/(?<=npx (-y )?)pnpm\S*/g) ?? [],
  );
  expect(new Set(asked)).toEqual(new Set([packageManager]));
});

test.for(EXAMPLES.map(({ name, code }) => [name, code]))('%s', async ([, code], { skip }) => {
  const needsGpu = /webgpu/.test(code);
  skip(needsGpu && !hasWebgpu);
  const device = needsGpu ? await getDevice() : undefined;
  device?.pushErrorScope('validation');
  const pending = [];
  const scope = {
    ...givens(pending),
    ...(device && (await givensOnDevice(device, code))),
    claim,
    load: (name) => import(name.replace(/^trefoil\//, '@trefoil/')),
  };
  const AsyncFunction = (async () => {}).constructor;
  // In a block, so that an example may declare a name that is also given.
  await new AsyncFunction(...Object.keys(scope), `{${bodyOf(code)}}`)(...Object.values(scope));
  await Promise.all(pending);
  scope.encoderOrPass?.finish();
  expect((await device?.popErrorScope())?.message).toBeUndefined();
});
