import { setTimeout as sleep } from 'node:timers/promises';
import { createSolver, csrFromTriplets, solve, spmv } from '@trefoil/conjugate-gradient';
import * as oracle from '@trefoil/conjugate-gradient/oracle';
import { createSolvePlan, createSpmvPlan } from '@trefoil/conjugate-gradient/webgpu';
import { getDevice, requestDevice, Session } from '@trefoil/runtime-webgpu';
import { describe, expect, test, vi } from 'vitest';
import { hasWebgpu, isThorough } from '../../../test-support/backends.js';
import { expectToPass } from '../../../test-support/contracts.js';
import {
  answerPromptly,
  lowerLimits,
  withOtherTuning,
  withoutSubgroups,
  withVaryingSubgroups,
} from '../../../test-support/devices.js';
import { twinsOf, watchDevice } from '../../../test-support/watch.js';
import { distanceFromOnes, gridMatrix, penalised, reweighted, scrambledRing } from './systems.js';

const ones = ({ rowCount }) => new Float64Array(rowCount).fill(1);

/** Gives a plan f32 buffers that are longer than it needs and full of NaN, so that a stray read shows. */
function runPlan(device, plan, inputs, outputs) {
  return Session.run(device, async (session) => {
    const buffers = {};
    for (const [name, length] of [
      ...Object.entries(inputs).map(([name, input]) => [name, input.length]),
      ...Object.entries(outputs),
    ]) {
      const contents = new Float32Array(length + 64).fill(Number.NaN);
      contents.set(inputs[name] ?? []);
      buffers[name] = session.buffer(name, contents.byteLength);
      await session.upload(buffers[name], contents);
    }
    // Twice, for state left from the first run.
    for (const _ of [0, 1]) session.submit('plan', (encoder) => plan.encode(encoder, buffers));
    const results = {};
    for (const [name, length] of Object.entries(outputs))
      results[name] = new Float32Array(await session.read(buffers[name], 4 * length));
    plan.destroy();
    return results;
  });
}

async function solveBy(matrix, options, inputs) {
  const device = await getDevice();
  const plan = await createSolvePlan(device, matrix, { maxIterations: 80, ...options });
  const { x, status } = await runPlan(device, plan, inputs, {
    x: matrix.rowCount,
    status: plan.statusBytes / 4,
  });
  return { x, ...plan.decode(status) };
}

describe.skipIf(!hasWebgpu)('webgpu', () => {
  test('the spmv plan meets its contract', async () => {
    const device = await getDevice();
    const port = async ({ x, ...matrix }) =>
      runPlan(device, await createSpmvPlan(device, matrix), { x }, { y: matrix.rowCount });
    await expectToPass(oracle.createSpmvContract('f32', isThorough ? {} : { maxSize: 2500 }), port, 20);
  });

  test("the spmv plan is exact on whole numbers, wherever a long row's pieces begin and end", async () => {
    const lengths = [1024, 0, 2048, 1, 1023, 1024, 3, 5000, 511, 513, 1537, 300_000, 2];
    const rowOffsets = new Uint32Array(lengths.length + 1);
    for (const [row, length] of lengths.entries()) rowOffsets[row + 1] = rowOffsets[row] + length;
    const columns = Uint32Array.from(lengths.flatMap((length) => Array.from({ length }, (_, k) => k)));
    const values = Float32Array.from(columns, (_, k) => 1 + (k % 7));
    const matrix = { rowCount: lengths.length, columnCount: 300_000, rowOffsets, columns, values };
    const [device, x] = [await getDevice(), new Float32Array(300_000).map((_, i) => 1 + (i % 5))];
    const { y } = await runPlan(
      device,
      await createSpmvPlan(device, matrix),
      { x },
      {
        y: lengths.length,
      },
    );
    expect([...y]).toEqual([...(await spmv(matrix, x, { backend: 'reference' }))]);
  });

  test.each([
    { preconditioner: 'jacobi', shape: 'arrow', size: 5000 },
    { preconditioner: 'amg', shape: 'arrow', size: 5000 },
    ...(isThorough
      ? [
          { preconditioner: 'jacobi', shape: 'network', size: 2 ** 18 },
          { preconditioner: 'jacobi', shape: 'blocks', size: 2 ** 16 },
        ]
      : []),
  ])(
    'with p stored apart, $preconditioner on $shape keeps pace with f64, and repeats its bits',
    async ({ preconditioner, ...kind }) => {
      const matrix = oracle.generateMatrix({ ...kind, condition: 1000, seed: 1 });
      const b = ones(matrix).map((_, i) => (i % 11) - 4);
      // Before the first correction, which would mend a wrong product.
      const early = (backend) =>
        solve(matrix, b, { backend, preconditioner, maxIterations: 2, keep: 'last' });
      const [first, truth] = [await early('webgpu'), await early('reference')];
      expect(first.history[2] / truth.history[2]).toBeCloseTo(1, 2);

      const whole = () => solve(matrix, b, { backend: 'webgpu', preconditioner });
      const solution = await whole();
      expect([solution.converged, oracle.judgeSolution(matrix, b, 1e-8, solution)]).toEqual([true, []]);
      expect(
        Buffer.from((await whole()).x.slice().buffer).equals(Buffer.from(solution.x.slice().buffer)),
      ).toBe(true);
    },
  );

  test('a solve plan is not taken in by penalties', async () => {
    const { matrix, b, allowed } = penalised(8, 1e10, 1e-5);
    const { x, state } = await solveBy(matrix, { maxIterations: 100 }, { b });
    expect([state, distanceFromOnes(x) < allowed]).toEqual(['reached', true]);
  });

  describe('a solve plan', () => {
    /** Within the tolerance, and as much again for f32's drift at these condition numbers. */
    const expectSolved = (matrix, b, { x, state }) =>
      expect([
        state,
        oracle.residualOf(matrix, b, x).length < 2e-4 * Math.sqrt(b.reduce((sum, own) => sum + own * own, 0)),
      ]).toEqual(['reached', true]);
    const grid = oracle.poissonMatrix(12, 12);
    const [b, loose] = [ones(grid), { tolerance: 1e-4 }];

    test('starts from x0, unless that would spoil x', async () => {
      const cold = await solveBy(grid, loose, { b });
      const { x: exact } = await solve(grid, b);
      expect(await solveBy(grid, loose, { b, x0: exact })).toMatchObject({ state: 'reached', iterations: 0 });
      const warm = await solveBy(grid, loose, { b, x0: exact.map((element) => 0.99 * element) });
      expectSolved(grid, b, warm);
      expect(warm.iterations).toBeLessThan(cold.iterations);
      for (const wild of [1e9, Number.NaN])
        expect((await solveBy(grid, loose, { b, x0: exact.map(() => wild) })).x).toEqual(cold.x);
      expect((await solveBy(grid, loose, { b: b.map(() => 0), x0: exact })).x).toEqual(
        new Float32Array(b.length),
      );
      await expect(solveBy(grid, { x0: b }, { b })).rejects.toThrow(/x0 is .*give encode a buffer/);
    });

    test('does not vouch for an x that is lost in the rounding errors of x0', async () => {
      // The penalties make b so large that A x0 does not stand out.
      const { matrix, b } = penalised(8, 1e20, 1e-5);
      const x0 = b.map((element, i) => (element > 0 ? 1 : 1e7 * Math.sin(i)));
      expect((await solveBy(matrix, { maxIterations: 150 }, { b, x0 })).state).toBe('broke-down');
    });

    test('keeps multigrid positive when a dominant diagonal goes', async () => {
      const dominant = { ...grid, values: grid.values.map((value) => (value > 0 ? 24 : value)) };
      expectSolved(
        grid,
        b,
        await solveBy(dominant, { ...loose, preconditioner: 'amg' }, { b, values: grid.values }),
      );
    });

    test.each(['none', 'jacobi', 'amg'])(
      'takes values of any scale from a buffer, with %s',
      async (preconditioner) => {
        const values = Float32Array.from(
          reweighted(grid, (i, j) => 1 + 0.3 * Math.sin(i * j)),
          (value) => 1e-25 * value,
        );
        const options = { ...loose, preconditioner };
        const [own, fresh] = [
          await solveBy(grid, options, { b, values, x0: b }),
          await solveBy({ ...grid, values }, options, { b }),
        ];
        expectSolved({ ...grid, values }, b, own);
        expect(own.iterations).toBeLessThan(1.5 * fresh.iterations);
      },
    );

    test("takes them in the caller's order, and sees penalties among them", async () => {
      const [rowOffsets, columns] = [Uint32Array.of(0, 3, 5), Uint32Array.of(1, 0, 0, 1, 0)];
      const unsorted = {
        rowCount: 2,
        columnCount: 2,
        rowOffsets,
        columns,
        values: Float32Array.of(0, 1, 0, 1, 0),
      };
      const { x: pair } = await solveBy(unsorted, {}, { b: [6, 7], values: [1, 3, 1, 3, 1] });
      expect([...pair]).toEqual([expect.closeTo(1, 4), expect.closeTo(2, 4)]);

      const { matrix, b, allowed } = penalised(8, 1e10, 1e-5);
      const { x, state } = await solveBy(penalised(8, 1, 1e-5).matrix, {}, { b, values: matrix.values });
      expect([state, distanceFromOnes(x) < allowed]).toEqual(['reached', true]);
    });

    test('takes b, x0 and values in the numbering of a scrambled mesh', async () => {
      const matrix = scrambledRing();
      const values = Float32Array.from(matrix.values, (value, k) => (value > 0 ? value + (k % 5) : value));
      const b = Float64Array.from(ones(matrix), (_, i) => (i % 7) - 3);
      // Three iterations reach the tolerance only from so near.
      const { x: x0 } = await solve({ ...matrix, values }, b, { tolerance: 1e-2, backend: 'wasm' });
      expectSolved(
        { ...matrix, values },
        b,
        await solveBy(matrix, { ...loose, maxIterations: 3 }, { b, values, x0 }),
      );
    });

    test.each([Number.NaN, -4])('breaks down on a diagonal of %d', async (entry) => {
      const values = grid.values.map((value) => (value > 0 ? entry : value));
      expect((await solveBy(grid, {}, { b, values })).state).toBe('broke-down');
    });
  });

  test('a device that answers on a timer is asked less often, for the same bits', async () => {
    const [matrix, newTwin] = [oracle.poissonMatrix(24, 24), twinsOf(await getDevice())];
    const run = async (delayMs) => {
      const watch = watchDevice(newTwin());
      watch.on = (moment) => (moment === 'wait' && delayMs ? sleep(delayMs) : undefined);
      const solver = await createSolver(matrix, { backend: 'webgpu', device: watch.device });
      const before = watch.counts.wait;
      const { x, iterations } = await solver.solve(ones(matrix));
      solver.destroy();
      return { x, iterations, waits: watch.counts.wait - before };
    };
    const [prompt, late] = [await run(0), await run(100)];
    expect(late.x).toEqual(prompt.x);
    // A batch for each correction would be 8 of them.
    expect(late.waits).toBeLessThan(8);
  });

  test.each([
    ['converged', { tolerance: 1e-10 }],
    ['max-iterations', { maxIterations: 37 }],
    ['stagnated', { tolerance: 0 }],
  ])('a solve that ends as %s is the same in any batches', async (reason, options) => {
    const watch = watchDevice(twinsOf(await getDevice())());
    const matrix = gridMatrix(reason === 'stagnated' ? 4 : 14, 1);
    const b = ones(matrix).map((_, i) => Math.sin(i));
    const solver = await createSolver(matrix, { backend: 'webgpu', device: watch.device });
    const run = async (msPerWait) => {
      const before = watch.counts.wait;
      const clock = vi.spyOn(performance, 'now').mockImplementation(() => msPerWait * watch.counts.wait);
      const solution = await solver.solve(b, options).finally(() => clock.mockRestore());
      return [solution, watch.counts.wait - before];
    };
    // The first seems so quick that its batches are long and go ahead. The second gets one iteration at a time.
    const [[quick, fewWaits], [slow, manyWaits]] = [await run(1e-3), await run(1e4)];
    solver.destroy();
    expect(quick).toEqual(slow);
    expect([quick.reason, fewWaits < manyWaits / 2]).toEqual([reason, true]);
  });

  test.each(isThorough ? ['none', 'jacobi', 'amg'] : ['jacobi'])(
    'the solve plan with %s meets the contract for ports',
    async (preconditioner) => {
      const port = async ({ b, tolerance, maxIterations, ...rows }) => {
        const matrix = { ...rows, rowCount: b.length, columnCount: b.length };
        const { x, state } = await solveBy(matrix, { tolerance, maxIterations, preconditioner }, { b });
        expect(state).toBe('reached');
        return { x };
      };
      await expectToPass(
        oracle.createCgContract(isThorough ? {} : { maxSize: 300, maxCondition: 10 }),
        port,
        isThorough ? 20 : 4,
      );
    },
  );

  test.each([
    [1, 1e-30, 'reached'],
    [1, 1e30, 'reached'],
    [1e-25, 1e-42, 'reached'],
    [1e40, 1e30, 'reached'],
    [1e30, 1e-30, 'broke-down'],
    [1e-30, 1e30, 'broke-down'],
    [1e300, 1, 'broke-down'],
    [1, Number.NaN, 'broke-down'],
  ])('the solve plan, with A of scale %d and b of scale %d, ends as %s', async (aScale, bScale, state) => {
    const matrix = oracle.poissonMatrix(6, 5);
    matrix.values[0] = 1e20;
    matrix.values = matrix.values.map((value) => Math.min(value * aScale, 1e305));
    const [device, b] = [await getDevice(), new Float32Array(30).fill(bScale)];
    const plan = await createSolvePlan(device, matrix, { tolerance: 1e-4, maxIterations: 30 });
    const { x, status } = await runPlan(device, plan, { b }, { x: 30, status: plan.statusBytes / 4 });
    expect(plan.decode(status).state).toBe(state);
    if (state !== 'reached') return;
    // The residual bounds the error through the condition number, which without the penalty is 16.
    const truth = (await solve(matrix, b, { backend: 'reference' })).x;
    expect(Math.hypot(...truth.map((element, i) => element - x[i])) / Math.hypot(...truth)).toBeLessThan(
      16e-4,
    );
  });

  test.each([
    { kind: 'without subgroups', open: withoutSubgroups, shapes: ['network'] },
    { kind: 'with subgroups of varying size', open: withVaryingSubgroups, shapes: ['path'] },
    {
      kind: 'with few workgroups',
      open: async () => lowerLimits(await withOtherTuning(), { maxComputeWorkgroupsPerDimension: 2 }),
      shapes: ['mesh'],
    },
  ])('a device $kind meets the contract', async ({ open, shapes }) => {
    const device = await open();
    const port = ({ b, tolerance, ...matrix }) =>
      solve(matrix, b, {
        tolerance,
        backend: 'webgpu',
        device,
        preconditioner: isThorough ? 'amg' : 'jacobi',
      });
    const contract = oracle.createSolveContract(isThorough ? {} : { maxSize: 600, maxCondition: 4, shapes });
    await expectToPass(
      isThorough
        ? contract
        : { ...contract, cases: [], generator: contract.generator.filter(({ b }) => b.length > 300) },
      port,
      isThorough ? 15 : 2,
    );
  });

  test('multigrid keeps pace with f64 on a nearly singular matrix, whose corrections it magnifies', async () => {
    const matrix = gridMatrix(20);
    matrix.values = matrix.values.map((value) => (value > 0 ? value + 1e-4 : value));
    const b = ones(matrix).map((_, i) => 0.2 + Math.sin(i * i) / 2);
    const [narrow, wide] = await Promise.all(
      ['webgpu', 'wasm'].map((backend) => solve(matrix, b, { backend, preconditioner: 'amg' })),
    );
    expect([narrow.converged, narrow.iterations <= 2 * wide.iterations]).toEqual([true, true]);
  });

  test('on a clock that stands still, a batch is at most as long as all before it', async () => {
    const watch = watchDevice(twinsOf(await getDevice())());
    const matrix = oracle.poissonMatrix(20, 20);
    const solver = await createSolver(matrix, { backend: 'webgpu', device: watch.device });
    const [clock, waits] = [vi.spyOn(performance, 'now').mockReturnValue(0), new Set()];
    const onProgress = () => waits.add(watch.counts.wait);
    const { iterations } = await solver
      .solve(ones(matrix), { onProgress })
      .finally(() => clock.mockRestore());
    solver.destroy();
    expect(waits.size).toBeGreaterThanOrEqual(Math.log2(iterations / 3));
  });

  test('a stored zero with no mirror image leaves a matrix that is kept by half as it was', async () => {
    const { rowCount, rowOffsets, columns, values } = gridMatrix(9, 1);
    const rows = Array.from(columns, (_, k) => rowOffsets.findLastIndex((offset) => offset <= k));
    const run = (...zeros) =>
      solve(
        csrFromTriplets({
          rowCount,
          rows: [...rows, ...zeros.map(([row]) => row)],
          columns: [...columns, ...zeros.map(([, column]) => column)],
          values: [...values, ...zeros.map(() => 0)],
        }),
        ones({ rowCount }),
        { backend: 'webgpu' },
      );
    const plain = await run();
    expect([plain.converged, await run([40, 3]), await run([3, 40])]).toEqual([true, plain, plain]);
  });

  test('a matrix that is kept by half follows an update that is symmetric only within rounding', async () => {
    const matrix = oracle.poissonMatrix(12, 12);
    const on = { backend: 'webgpu', tolerance: 1e-12 };
    const values = matrix.values.map((value, k) => value * (1 + 1e-9 * Math.sin(k)));
    const solver = await createSolver(matrix, on);
    await solver.update(values);
    const solution = await solver.solve(ones(matrix));
    expect(solution.converged).toBe(true);
    // Another round of refinement would hide a mirrored matrix.
    expect(solution).toEqual(await solve({ ...matrix, values }, ones(matrix), on));
    solver.destroy();
  });

  test("a solver takes a destroyed one's large buffers, whatever they held", async () => {
    const watch = watchDevice(twinsOf(await getDevice())());
    const on = { backend: 'webgpu', device: watch.device, maxIterations: 2 };
    const matrix = oracle.generateMatrix({ shape: 'path', size: 2 ** 17, condition: 4, seed: 1 });
    const first = await solve(matrix, ones(matrix), on);
    await solve(
      matrix,
      ones(matrix).map((_, i) => Math.sin(i)),
      on,
    );
    const [bytes, created] = [watch.liveBytes, vi.spyOn(watch.device, 'createBuffer')];
    const again = await solve(matrix, ones(matrix), on);
    expect(Math.max(...created.mock.calls.map(([{ size }]) => size))).toBeLessThan(2 ** 20);
    expect([Buffer.from(again.x.buffer).equals(Buffer.from(first.x.buffer)), watch.liveBytes]).toEqual([
      true,
      bytes,
    ]);
  });

  test('refuses a function', async () => {
    await expect(solve((x) => x, [1], { backend: 'webgpu' })).rejects.toThrow(/cannot call JavaScript/);
  });

  describe('under auto', () => {
    /** A device that auto takes for hardware, and a matrix large enough for auto to want it. */
    const openHardware = async () => {
      const device = answerPromptly(await requestDevice());
      const { subgroupMinSize, subgroupMaxSize } = device.adapterInfo;
      return Object.defineProperty(device, 'adapterInfo', {
        value: { device: 'stand-in', subgroupMinSize, subgroupMaxSize },
      });
    };
    const size = 80_000;
    const solveOn = async (device, matrix, b) => {
      const used = [];
      const solution = await solve(matrix, b, {
        device,
        workers: 1,
        onBackend: (backend) => used.push(backend),
      });
      expect([solution.converged, oracle.judgeSolution(matrix, b, 1e-8, solution)]).toEqual([true, []]);
      return used;
    };

    test('f64 finishes what f32 cannot', async () => {
      // Each block of two is singular once it is rounded to f32, and b lies along its small eigenvalue.
      const rows = Array.from({ length: 1.5 * size }, (_, k) => (k < size ? k : 2 * (k - size) + 1));
      const columns = rows.map((row, k) => (k < size ? row : row - 1));
      const matrix = csrFromTriplets(
        { rowCount: size, rows, columns, values: rows.map((_, k) => (k < size ? 1 : 2 ** -30 - 1)) },
        { symmetric: true },
      );
      expect(await solveOn(await openHardware(), matrix, ones(matrix))).toEqual(['webgpu', 'wasm']);
    });

    test('a matrix beyond the binding limit goes to WASM, but is refused if WebGPU was named', async () => {
      const device = lowerLimits(await openHardware(), { maxStorageBufferBindingSize: 2 ** 16 });
      const matrix = oracle.generateMatrix({ shape: 'path', size, condition: 4, seed: 1 });
      expect(await solveOn(device, matrix, ones(matrix))).toEqual(['webgpu', 'wasm']);
      await expect(solve(matrix, ones(matrix), { device, backend: 'webgpu' })).rejects.toMatchObject({
        code: 'limit-exceeded',
        message: expect.stringContaining('maxStorageBufferBindingSize'),
      });
    });
  });
});
