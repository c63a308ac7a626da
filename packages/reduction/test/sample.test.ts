import { KERNEL_SOURCES, sample } from '@trefoil/reduction/sample';
import { getDevice, requestDevice } from '@trefoil/runtime-webgpu';
import { describe, expect, test } from 'vitest';
import { backends, hasWebgpu, isThorough } from '../../../test-support/backends.js';
import { lowerLimits, withoutSubgroups } from '../../../test-support/devices.js';
import { checkSum, sampleInput, signedProbe } from '../dist/sample/input.js';
import { shapeOf } from '../dist/sample/launch.js';

describe.each(backends)('%s', (backend) => {
  test.each([
    [{ n: 0 }, 0n],
    [{ n: 1000 }, 128471n],
    [{ n: 1000003 }, 127593227n],
    [{ n: 1048576 }, 133784454n],
  ])("gives the CUDA sample's sum for %o", async (flags, result) => {
    expect(await sample.prepare(flags).run(backend)).toMatchObject({ passed: true, result });
  });
});

describe('at full size', () => {
  const quickEnough = backends.filter((backend) => isThorough || backend !== 'webgpu');

  test.each([
    [{}, '2139353471'],
    [{ type: 'float' }, '0.99621409'],
    [{ type: 'double' }, '0.996214091776'],
  ])('%o prints %s on every backend', async (flags, printed) => {
    const program = sample.prepare(flags);
    for (const backend of quickEnough) {
      const { passed, lines } = await program.run(backend);
      expect([passed, lines[0]], backend).toEqual([true, expect.stringContaining(`result = ${printed},`)]);
    }
  });

  test('the int sum that wraps in CUDA does not here', async () => {
    const run = await sample.prepare({ n: 2 ** 25 }).run(quickEnough.at(-1));
    expect(run).toMatchObject({ passed: true, result: 4278649404n });
  });
});

describe.skipIf(!hasWebgpu)('the host side on WebGPU', () => {
  const run = (flags, device) => sample.prepare({ n: 5000, threads: 16, ...flags }).run('webgpu', { device });

  test.each([{ cpufinal: true }, { cputhresh: 100, kernel: 2 }, { maxblocks: 1 }, { threads: 1, kernel: 6 }])(
    '%o changes nothing in the sum',
    async (flags) => {
      expect(await run({ ...flags, n: 1000 })).toMatchObject({ passed: true, result: 128471n });
    },
  );

  test('floats are added in f32, and their sums in f64', async () => {
    expect((await run({ type: 'float' })).passed).toBe(true);
  });

  test('passes beyond the binding and dispatch limits', async () => {
    const limits = { maxStorageBufferBindingSize: 2 ** 13, maxComputeWorkgroupsPerDimension: 9 };
    const device = lowerLimits(await requestDevice(), limits);
    for (const kernel of [2, 7]) expect((await run({ kernel, type: 'double' }, device)).passed).toBe(true);
  });

  test('uses the largest workgroup that the device allows, and names the limit above it', async () => {
    const threads = Math.min(1024, (await getDevice()).limits.maxComputeInvocationsPerWorkgroup);
    expect((await run({ kernel: 5, threads, n: 2 * threads })).passed).toBe(true);
    await expect(run({ threads: 512 }, await withoutSubgroups())).rejects.toThrow(
      /maxComputeInvocations.* 256/,
    );
  });

  test('the shmoo has a checked time for each kernel and size', async () => {
    const { passed, lines } = await run({ shmoo: true, n: 2 });
    expect(passed).toBe(true);
    expect(lines[0]).toBe('Kernel, 1, 2');
    expect(lines.slice(1)).toEqual(
      KERNEL_SOURCES.map((_, k) => expect.stringMatching(`^${k}(, \\d+\\.\\d{5}){2}$`)),
    );
  });
});

test("the launch shapes are the CUDA sample's", () => {
  const shape = (n, kernel) => shapeOf(n, { kernel, threads: 256, maxBlocks: 64 });
  expect([shape(2 ** 24, 7), shape(64, 7), shape(100, 0), shape(1000, 2), shape(1000, 3)]).toEqual([
    { threads: 256, blocks: 64 },
    { threads: 32, blocks: 1 },
    { threads: 128, blocks: 1 },
    { threads: 256, blocks: 4 },
    { threads: 256, blocks: 2 },
  ]);
});

test('the check refuses what the CUDA sample would pass', () => {
  const roundings = { f32: 1300, f64: 100 };
  const input = sampleInput('float', 2 ** 20);
  const right = Number(input.numerator) / input.divisor;
  expect([right, right * 1.001, Number.NaN].map((got) => checkSum(input, got, roundings).passed)).toEqual([
    true,
    false,
    false,
  ]);
  const probe = signedProbe('float', 2 ** 20);
  expect(checkSum(probe, Number(probe.numerator) - probe.values[0], roundings).passed).toBe(false);
});

test.each([
  [{ kernel: 10 }, /--kernel is 10.*0 to 9/],
  [{ type: 'half' }, /--type is "half".*int, float, double/],
  [{ threads: 48 }, /--threads is 48.*power of two/],
  [{ threads: 1, kernel: 0 }, /--threads is 1.*at least 2/],
  [{ cputhresh: 0 }, /--cputhresh is 0/],
  [{ n: -1 }, /--n is -1/],
  [{ nosuch: true }, /"nosuch"/],
])('%o is refused', (flags, message) => {
  expect(() => sample.prepare(flags)).toThrow(message);
});
