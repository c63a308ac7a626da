import { TrefoilError } from '@trefoil/core';
import { Chooser, runOnBackend, withoutPauses } from '@trefoil/core/internal';
import { describe, expect, test } from 'vitest';

const estimateOf = (cpuMs, gpuMs, kind = 'job') => ({ kind, cpu: 'wasm', cpuMs, gpuMs });

describe('running on a backend', () => {
  const works = (name) => async () => withoutPauses(() => name);
  const missing = () => Promise.reject(new TrefoilError('backend-unavailable', 'none here'));
  const fails = (code) => async () => () => Promise.reject(new TrefoilError(code, 'gone'));
  /** A device of its own gives each test a fresh chooser. */
  const run = (options, webgpu, costs = estimateOf(1000, 1)) =>
    runOnBackend({ device: { createComputePipeline() {} }, ...options }, costs, {
      reference: works('reference'),
      wasm: works('wasm'),
      webgpu,
    });

  test('auto takes the cheapest', async () => {
    const gpu = async () => () => 'webgpu';
    expect(await run({}, gpu)).toBe('webgpu');
    expect(await run({}, gpu, estimateOf(1, 2))).toBe('wasm');
    expect(await run({}, gpu, { ...estimateOf(1, 2), cpu: 'reference' })).toBe('reference');
  });

  test('auto passes over a missing backend, and does not look again', async () => {
    const device = { createComputePipeline() {} };
    expect(await run({ device }, missing)).toBe('wasm');
    expect(await run({ device }, fails('gpu-validation'))).toBe('wasm');
  });

  test.each(['device-lost', 'out-of-memory', 'limit-exceeded', 'gpu-validation', 'gpu-internal'])(
    'auto goes on in WASM after %s, and says so; a named backend does not',
    async (code) => {
      const used = [];
      expect(await run({ onBackend: (backend) => used.push(backend) }, fails(code))).toBe('wasm');
      expect(used).toEqual(['webgpu', 'wasm']);
      await expect(run({ backend: 'webgpu' }, fails(code))).rejects.toMatchObject({ code });
    },
  );

  test.each(['invalid-argument', 'aborted'])('auto does not hide %s', (code) =>
    expect(run({}, fails(code))).rejects.toMatchObject({ code }),
  );

  test('a named backend never hands its work on', () =>
    expect(run({ backend: 'webgpu' }, missing)).rejects.toThrow('none here'));
});

describe('the chooser', () => {
  /** The sides taken in so many calls, on a machine where they really take these times. */
  const simulate = (chooser, costs, calls, timeOf) =>
    Array.from({ length: calls }, (_, call) => {
      const side = chooser.choose(costs);
      chooser.record(costs, side, timeOf(side, call));
      return side;
    });
  const share = (sides, side) => sides.filter((own) => own === side).length / sides.length;

  test('the GPU is started for a kind of call once it would have paid for that', () => {
    const chooser = new Chooser(false);
    const timeOf = (side) => (side === 'gpu' ? 10 : 60);
    expect(simulate(chooser, estimateOf(60, 10), 12, timeOf).indexOf('gpu')).toBe(10);
    expect(simulate(chooser, estimateOf(60, 10, 'other'), 3, timeOf)).not.toContain('gpu');
    expect(chooser.choose(estimateOf(600, 10, 'long'))).toBe('gpu');
    chooser.recordFault(estimateOf(60, 10), 'device-lost');
    expect(chooser.choose(estimateOf(60, 10))).toBe('cpu');
  });

  test('a GPU that is slower than expected is left, and one beside a slow CPU is found', () => {
    const slowGpu = simulate(new Chooser(true), estimateOf(60, 10), 400, (side) =>
      side === 'gpu' ? 300 : 60,
    );
    expect(slowGpu.indexOf('cpu')).toBe(3);
    expect(share(slowGpu.slice(50), 'gpu')).toBeLessThan(0.02);
    const slowCpu = simulate(new Chooser(true), estimateOf(10, 20), 400, (side) =>
      side === 'gpu' ? 20 : 90,
    );
    expect(share(slowCpu.slice(50), 'cpu')).toBeLessThan(0.02);
  });

  test.each(['out-of-memory', 'backend-unavailable', 'device-lost'])(
    'a GPU that has worked is used again after %s',
    (code) => {
      const [chooser, costs] = [new Chooser(true), { ...estimateOf(60, 10), isUntimed: true }];
      simulate(chooser, costs, 1, () => 10);
      chooser.recordFault(costs, code);
      expect(simulate(chooser, costs, 20, () => 10).join('')).toBe('cpu'.repeat(10) + 'gpu'.repeat(10));
    },
  );

  test('a limit keeps only calls of that size off the GPU', () => {
    const chooser = new Chooser(true);
    chooser.recordFault(estimateOf(600, 100), 'limit-exceeded');
    expect([estimateOf(600, 100), estimateOf(60, 10)].map((costs) => chooser.choose(costs))).toEqual([
      'cpu',
      'gpu',
    ]);
    chooser.record(estimateOf(600, 100), 'gpu', 100);
    expect(chooser.choose(estimateOf(600, 100))).toBe('gpu');
  });

  test('a GPU that becomes slow is left, though the CPU was never tried', () => {
    const timeOf = (side, call) => (side === 'cpu' ? 60 : call < 30 ? 10 : 300);
    expect(share(simulate(new Chooser(true), estimateOf(60, 10), 1000, timeOf), 'gpu')).toBeLessThan(0.1);
  });

  test('a spell of bad times does not shut a side out for good', () => {
    const timeOf = (side, call) => (side === 'cpu' ? 60 : call < 30 ? 100 : 10);
    expect(share(simulate(new Chooser(true), estimateOf(60, 10), 400, timeOf).slice(200), 'gpu')).toBe(1);
  });
});
