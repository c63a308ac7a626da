// All that needs the default device's shaders is in this one file, so that they are compiled once.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSolver, csrFromTriplets, PRECONDITIONERS, solve, spmv } from '@trefoil/conjugate-gradient';
import * as oracle from '@trefoil/conjugate-gradient/oracle';
import { spmv as multiply } from '@trefoil/conjugate-gradient/reference';
import { F32_ROUNDOFF, F64_ROUNDOFF, gamma } from '@trefoil/core';
import { describe, expect, test } from 'vitest';
import { backends, isThorough } from '../../../test-support/backends.js';
import { expectToPass } from '../../../test-support/contracts.js';
import { dataFolder, hasData } from '../../../test-support/data.js';
import { readMatrixMarket } from '../../formats/dist/index.js';
import { distanceFromOnes, gridMatrix, penalised, reweighted, scrambledRing } from './systems.js';

const ones = ({ rowCount }) => new Float64Array(rowCount).fill(1);
const dense = (rows) =>
  csrFromTriplets({
    rowCount: rows.length,
    rows: rows.flatMap((row, i) => row.map(() => i)),
    columns: rows.flatMap((row) => [...row.keys()]),
    values: rows.flat(),
  });
const realMatrix = (name) => readMatrixMarket(readFileSync(join(dataFolder, 'matrices', `${name}.mtx.gz`)));

/** Every solve here is first held to the truth. */
async function honestSolve(matrix, b, options) {
  const solution = await solve(matrix, b, options);
  expect(oracle.judgeSolution(matrix, b, options.tolerance ?? 1e-8, solution)).toEqual([]);
  return solution;
}

describe.each(backends)('%s', (backend) => {
  const isLean = backend === 'webgpu' && !isThorough;
  const on = { backend };

  test.each(PRECONDITIONERS)('meets the contract with preconditioner %s', (preconditioner) =>
    expectToPass(
      oracle.createSolveContract(
        isLean ? { maxSize: 400, maxCondition: 300 } : isThorough ? {} : { maxSize: 2500 },
      ),
      ({ b, tolerance, ...matrix }) => solve(matrix, b, { tolerance, preconditioner, backend }),
      isLean ? 7 : 25,
    ),
  );

  test('multiplies within the bound', () =>
    expectToPass(
      oracle.createSpmvContract('f64', { maxSize: 2500 }),
      async ({ x, ...matrix }) => ({ y: await spmv(matrix, x, on) }),
      20,
    ));

  // Each iteration perturbs a step by its longest sum's roundings, which the solve magnifies by up to the condition number.
  test.each(PRECONDITIONERS)(
    "follows the reference's early iterates, and the textbook's, with %s",
    async (preconditioner) => {
      const [size, condition] = [260, 20];
      for (const shape of ['grid', 'mesh', 'network']) {
        const matrix = oracle.generateMatrix({ shape, size, condition, seed: 5, mixesSigns: true });
        const b = ones(matrix).map((_, i) => Math.sin(i));
        for (const maxIterations of [1, 3]) {
          const options = { preconditioner, maxIterations, tolerance: 0, keep: 'last' };
          const { x } = await solve(matrix, b, { ...options, backend });
          const others = [(await solve(matrix, b, { ...options, backend: 'reference' })).x];
          if (preconditioner !== 'amg')
            others.push(oracle.textbookIterate(matrix, b, maxIterations, preconditioner === 'jacobi'));
          const allowed =
            maxIterations * condition * gamma(size, backend === 'webgpu' ? F32_ROUNDOFF : 2 * F64_ROUNDOFF);
          for (const other of others) {
            expect(
              Math.hypot(...x.map((element, i) => element - other[i])) / Math.hypot(...other),
            ).toBeLessThan(allowed);
          }
        }
      }
    },
  );

  test('gives zeros for b = 0, and stops at the exact answer', async () => {
    const matrix = csrFromTriplets({ rowCount: 3, rows: [0, 1, 2], columns: [0, 1, 2], values: [2, 2, 2] });
    expect(await solve(matrix, [0, 0, 0], { ...on, x0: [1, 1, 1] })).toMatchObject({
      x: new Float64Array(3),
      converged: true,
      iterations: 0,
    });
    expect(await solve(matrix, [2, 4, 6], { ...on, tolerance: 0, maxIterations: 50 })).toMatchObject({
      x: Float64Array.of(1, 2, 3),
      converged: true,
    });
    expect(await solve(dense([]), [], on)).toMatchObject({ x: new Float64Array(), converged: true });
  });

  test.each([
    [1e300, 1e300],
    [1e-300, 1e-300],
    [1e-300, 1e-312],
    [1e150, 1e-140],
    [1e-150, 1e140],
  ])('solves with A of scale %d and b of scale %d', async (aScale, bScale) => {
    const matrix = oracle.poissonMatrix(6, 5);
    matrix.values = matrix.values.map((value) => value * aScale);
    for (const preconditioner of ['none', 'jacobi']) {
      expect(
        (await honestSolve(matrix, ones(matrix).fill(bScale), { ...on, preconditioner })).converged,
      ).toBe(true);
    }
  });

  test('sees a residual that is below the least f64', async () => {
    // x is 3 of the least number, and 0.3 x rounds to b.
    const { converged, relativeResidual } = await solve(dense([[0.3]]), [Number.MIN_VALUE], on);
    expect([converged, relativeResidual]).toEqual([false, expect.closeTo(0.1, 12)]);
  });

  test('solves with penalties of 1e30 on the diagonal', async () => {
    const matrix = oracle.poissonMatrix(12, 12);
    for (let row = 0; row < 12; row++)
      matrix.values[matrix.columns.indexOf(row, matrix.rowOffsets[row])] = 1e30;
    for (const preconditioner of ['jacobi', 'amg']) {
      expect((await honestSolve(matrix, ones(matrix), { ...on, preconditioner })).converged).toBe(true);
    }
  });

  test.each(PRECONDITIONERS)(
    'is right where a penalty imposes boundary values, with %s',
    async (preconditioner) => {
      for (const penalty of isLean ? [1e10] : [1e4, 1e6, 1e10, 1e30]) {
        const { matrix, b, allowed } = penalised(isLean ? 16 : 64, penalty, 1e-8);
        const { converged, x } = await honestSolve(matrix, b, { ...on, preconditioner });
        expect(converged).toBe(true);
        expect(distanceFromOnes(x)).toBeLessThan(allowed);
      }
    },
  );

  test('does not call a solve converged whose small rows are still wrong', async () => {
    const { matrix, b } = penalised(16, 1e10, 1e-8);
    const { reason, relativeResidual } = await honestSolve(matrix, b, {
      ...on,
      maxIterations: 2,
      keep: 'last',
    });
    expect([reason, relativeResidual < 1e-8]).toEqual(['max-iterations', true]);
  });

  test.each(PRECONDITIONERS)(
    'does not call a singular or badly scaled matrix indefinite, with %s',
    async (preconditioner) => {
      const options = { ...on, preconditioner, tolerance: 1e-12 };
      const wave = Array.from({ length: 256 }, (_, i) => Math.sin(i * i));
      const mean = wave.reduce((a, b) => a + b) / wave.length;
      const rounded = Float32Array.from(wave, (value) => value - mean);
      expect((await honestSolve(gridMatrix(16), rounded, options)).reason).toBe('stagnated');
      const { reason } = await honestSolve(
        dense([
          [1e200, 0],
          [0, 1e-200],
        ]),
        [1, 1],
        options,
      );
      expect(reason).toBe('converged');
    },
  );

  test.skipIf(backend === 'webgpu')(
    'sees the penalties of a function, with or without its diagonal',
    async () => {
      const { matrix, b, allowed } = penalised(16, 1e10, 1e-8);
      const diagonal = b.map((_, row) => matrix.values[matrix.columns.indexOf(row, matrix.rowOffsets[row])]);
      for (const given of [{ diagonal }, {}]) {
        const { converged, x } = await solve((vector) => multiply(matrix, vector), b, { ...on, ...given });
        expect([converged, distanceFromOnes(x) < allowed]).toEqual([true, true]);
      }
    },
  );

  test.skipIf(backend === 'webgpu')('goes on past a residual that first grows a billionfold', async () => {
    const matrix = dense([
      [2, -1e9],
      [-1e9, 2e18],
    ]);
    expect((await honestSolve(matrix, [1, 0], on)).converged).toBe(true);
    expect((await solve(([u, v]) => [1e20 * u, v], [1e-9, 1], on)).converged).toBe(true);
    const farOff = { ...on, x0: [1, 1] };
    expect((await solve(([u, v]) => [2 * u, 1e10 * v], [1e-300, 1e-300], farOff)).converged).toBe(true);
  });

  test('gives its reason, and never an x worse than the start', async () => {
    const indefinite = dense([
      [1, 2],
      [2, 1],
    ]);
    expect(await honestSolve(indefinite, [1, -1], on)).toMatchObject({
      reason: 'not-positive-definite',
      relativeResidual: 1,
    });
    expect(
      (
        await honestSolve(
          dense([
            [1, 0],
            [0, -1],
          ]),
          [1, 1],
          on,
        )
      ).reason,
    ).toBe('not-positive-definite');

    const matrix = oracle.poissonMatrix(16, 16);
    const stalled = await honestSolve(matrix, ones(matrix), { ...on, tolerance: 1e-30 });
    expect([stalled.reason, stalled.relativeResidual < 1e-13]).toEqual(['stagnated', true]);
    // This residual first rises.
    expect(await honestSolve(matrix, ones(matrix), { ...on, maxIterations: 2 })).toMatchObject({
      reason: 'max-iterations',
      iterations: 2,
      relativeResidual: 1,
    });
    expect(
      (await honestSolve(matrix, ones(matrix), { ...on, maxIterations: 2, keep: 'last' })).relativeResidual,
    ).toBeGreaterThan(1);
  });

  test('keeps an iterate from before the residual rose again', async () => {
    const matrix = oracle.poissonMatrix(200);
    const b = ones(matrix).map((_, i) => 0.3 + Math.cos(2.5 * i));
    const { history, relativeResidual } = await honestSolve(matrix, b, { ...on, maxIterations: 12 });
    expect(Math.min(...history)).toBeLessThan(Math.min(1, history.at(-1)) / 2);
    expect(relativeResidual / Math.min(...history)).toBeCloseTo(1, 3);
  });

  test('reuses a solver, also for solves at once, warm starts and after an abort', async () => {
    const matrix = oracle.poissonMatrix(12, 12);
    const solver = await createSolver(matrix, { ...on, tolerance: 1e-4 });
    const { values } = matrix;
    const [original, b] = [{ ...matrix, values: values.slice() }, ones(matrix)];
    values.fill(Number.NaN);

    const controller = new AbortController();
    const onProgress = () => controller.abort();
    await expect(solver.solve(b, { signal: controller.signal, onProgress })).rejects.toMatchObject({
      code: 'aborted',
    });
    const seen = [];
    const [rough, again, fine] = await Promise.all([
      solver.solve(b, { onProgress: ({ iteration }) => seen.push(iteration) }),
      solver.solve(b),
      solver.solve(b, { tolerance: 1e-10 }),
    ]);
    expect(seen).toEqual(rough.history.slice(1).map((_, i) => i + 1));
    expect(again).toEqual(rough);
    expect([rough.converged, oracle.judgeSolution(original, b, 1e-10, fine)]).toEqual([true, []]);
    expect(await solver.solve(b, { x0: fine.x })).toMatchObject({ iterations: 0, converged: true });
    const warm = await solver.solve(b, { x0: rough.x, tolerance: 1e-10 });
    expect([warm.converged, warm.history[0]]).toEqual([true, rough.relativeResidual]);
    solver.destroy();
    await expect(solver.solve(b)).rejects.toThrow(/destroyed/);
  });

  test('takes its vectors when it is called, and gives up its turn when aborted', async () => {
    const matrix = oracle.poissonMatrix(12, 12);
    const [solver, b] = [await createSolver(matrix, on), ones(matrix)];
    const signal = AbortSignal.abort();
    const ended = [];
    // After this, the next call begins with a pause.
    await solver.solve(b);
    for (const start = performance.now(); performance.now() - start < 50; );
    const pending = [1, 2, 3].map((value) =>
      value < 3 ? solver.solve(b.fill(value)) : solve(matrix, b.fill(value), on),
    );
    pending[1].then(() => ended.push('second'));
    const aborted = solver.solve(b, { signal }).catch(({ code }) => ended.push(code));
    const after = solver.solve(b.fill(4));
    b.fill(Number.NaN);
    for (const [i, solution] of (await Promise.all([...pending, after])).entries())
      expect([solution.converged, oracle.judgeSolution(matrix, b.fill(i + 1), 1e-8, solution)]).toEqual([
        true,
        [],
      ]);
    await aborted;
    expect(ended).toEqual(['aborted', 'second']);
    await expect(solver.solve(b, { backend: 'auto' })).rejects.toThrow(
      /backend .* what the solver was made with/,
    );
    solver.destroy();
  });

  test('does no worse for a bad start than for none', async () => {
    const matrix = oracle.poissonMatrix(12, 12);
    const b = ones(matrix);
    expect(await solve(matrix, b, { ...on, x0: ones(matrix).fill(1e200) })).toEqual(
      await solve(matrix, b, on),
    );
    const { relativeResidual } = await honestSolve(matrix, b, {
      ...on,
      x0: ones(matrix).fill(1e5),
      maxIterations: 1,
    });
    expect(relativeResidual).toBe(1);
  });

  test.each(PRECONDITIONERS)('takes a row of zeros, with %s', async (preconditioner) => {
    const matrix = oracle.poissonMatrix(12, 12);
    matrix.values = matrix.values.map((value, k) =>
      k < matrix.rowOffsets[1] || matrix.columns[k] === 0 ? 0 : value,
    );
    const solveFor = (first) =>
      honestSolve(matrix, ones(matrix).fill(first, 0, 1), { ...on, preconditioner, maxIterations: 200 });
    expect([(await solveFor(0)).converged, (await solveFor(1)).converged]).toEqual([true, false]);
  });

  test('update takes values in the given order, in its turn, and loses nothing if it refuses them', async () => {
    // Unsorted, and the first diagonal entry comes in two parts.
    const [rowOffsets, columns] = [Uint32Array.of(0, 3, 5), Uint32Array.of(1, 0, 0, 1, 0)];
    const values = Float64Array.of(1, 3, 1, 3, 1);
    const solver = await createSolver({ rowCount: 2, columnCount: 2, rowOffsets, columns, values }, on);
    columns.fill(0);
    const b = [6, 7];
    const asked = [solver.solve(b), solver.update(values.fill(2, 0, 1).fill(2, 4))];
    asked.push(expect(solver.update(values.fill(5, 4))).rejects.toThrow(/must be symmetric/));
    asked.push(solver.solve(b));
    b.fill(0);
    solver.destroy();
    const [before, , , after] = await Promise.all(asked);
    for (const [link, solution] of [
      [1, before],
      [2, after],
    ]) {
      expect(solution.converged).toBe(true);
      expect(
        oracle.judgeSolution(
          dense([
            [4, link],
            [link, 3],
          ]),
          Float64Array.of(6, 7),
          1e-8,
          solution,
        ),
      ).toEqual([]);
    }
    await expect(solver.update(values)).rejects.toThrow(/destroyed/);
  });

  test.each(PRECONDITIONERS)(
    'update gives the iterates of the new matrix, with %s',
    async (preconditioner) => {
      const matrix = oracle.poissonMatrix(16, 16);
      const [solver, b] = [await createSolver(matrix, { ...on, preconditioner }), ones(matrix)];
      for (const values of [
        reweighted(matrix, (i, j) => 1 + 0.2 * Math.sin(i * j)),
        matrix.values.map((value) => 1e9 * value),
      ]) {
        await solver.update(values);
        const [solution, fresh] = [
          await solver.solve(b),
          await solve({ ...matrix, values }, b, { ...on, preconditioner }),
        ];
        expect([solution.converged, oracle.judgeSolution({ ...matrix, values }, b, 1e-8, solution)]).toEqual([
          true,
          [],
        ]);
        // Rounds of refinement would hide a backend that still had the old values.
        if (preconditioner !== 'amg') expect(solution).toEqual(fresh);
        else expect(solution.iterations).toBeLessThan(1.5 * fresh.iterations);
      }
      solver.destroy();
    },
  );

  test.skipIf(backend === 'reference')(
    "a scrambled mesh has the reference's residuals, also after an update",
    async () => {
      const matrix = scrambledRing();
      const [b, values] = [
        ones(matrix).map((_, i) => Math.sin(i)),
        matrix.values.map((value, k) => (value > 0 ? value + (k % 5) : value)),
      ];
      const options = { maxIterations: 2, keep: 'last' };
      const solver = await createSolver(matrix, { ...on, ...options });
      await solver.update(values);
      const [own, truth] = [
        await solver.solve(b),
        await solve({ ...matrix, values }, b, { ...options, backend: 'reference' }),
      ];
      solver.destroy();
      for (const i of [1, 2]) expect(own.history[i] / truth.history[i]).toBeCloseTo(1, 3);
    },
  );

  test('projects the constants of each component out of b and x', async () => {
    // A path of three nodes, and one of two.
    const matrix = dense([
      [1, -1, 0, 0, 0],
      [-1, 3, -2, 0, 0],
      [0, -2, 2, 0, 0],
      [0, 0, 0, 4, -4],
      [0, 0, 0, -4, 4],
    ]);
    const b = Float64Array.of(12, 10, 8, -1, 7);
    const solution = await solve(matrix, b, { ...on, nullSpace: 'constants', x0: [5, 5, 5, 5, 6] });
    expect([solution.converged, [...b]]).toEqual([true, [12, 10, 8, -1, 7]]);
    expect(oracle.judgeSolution(matrix, Float64Array.of(2, 0, -2, -4, 4), 1e-8, solution)).toEqual([]);
    // The least eigenvalue above 0 is over 1.
    const errors = [5 / 3, -1 / 3, -4 / 3, -0.5, 0.5].map((right, i) => solution.x[i] - right);
    expect(Math.hypot(...errors)).toBeLessThan(1e-8 * Math.hypot(2, 2, 4, 4));
  });

  describe.skipIf(!hasData)('on real matrices', () => {
    const easier = ['mesh3e1', 'nos4', 'gr_30_30', 'bcsstk03', '1138_bus', 'bcsstk14'];
    test.each(isLean ? ['nos4', 'bcsstk03'] : easier)('reaches 1e-8 on %s', async (name) => {
      const matrix = await realMatrix(name);
      const { bIsOnes, bIsATimesOnes } = JSON.parse(
        readFileSync(join(dataFolder, 'matrices', 'expected.json'), 'utf8'),
      )[`${name}.mtx.gz`];
      for (const [b, { jacobi }] of [
        [ones(matrix), bIsOnes],
        [await spmv(matrix, ones(matrix)), bIsATimesOnes],
      ]) {
        const { converged, iterations } = await honestSolve(matrix, b, on);
        expect(converged).toBe(true);
        // SciPy's count moves by a few percent with the order of sums.
        if (backend !== 'webgpu') expect(Math.abs(iterations / jacobi.iterations - 1)).toBeLessThan(0.1);
        if (!isLean)
          expect((await honestSolve(matrix, b, { ...on, preconditioner: 'amg' })).converged).toBe(true);
      }
    });

    test.runIf(backend === 'webgpu').each(isLean ? ['nos7'] : ['nos7', 'nos2'])(
      "comes within ten times of WASM's residual on %s",
      async (name) => {
        const matrix = await realMatrix(name);
        for (const preconditioner of isLean ? ['jacobi'] : PRECONDITIONERS) {
          const [own, wasm] = await Promise.all(
            [on, { backend: 'wasm' }].map((each) =>
              honestSolve(matrix, ones(matrix), { ...each, preconditioner }),
            ),
          );
          expect(own.relativeResidual).toBeLessThan(10 * wasm.relativeResidual);
        }
      },
    );

    test.skipIf(isLean)('claims nothing untrue of the hard ones', async () => {
      for (const name of ['nos7', 'nos2']) {
        const matrix = await realMatrix(name);
        expect((await honestSolve(matrix, ones(matrix), { ...on, tolerance: 1e-10 })).converged).toBe(false);
      }
      const zenios = await realMatrix('zenios');
      expect((await honestSolve(zenios, ones(zenios), on)).reason).toBe('not-positive-definite');
      await expect(solve(await realMatrix('west0067'), new Float64Array(67), on)).rejects.toThrow(
        /must be symmetric/,
      );
    });
  });
});
