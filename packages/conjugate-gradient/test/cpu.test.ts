import { deepStrictEqual } from 'node:assert';
import { createAssembler, createSolver, csrFromTriplets, solve } from '@trefoil/conjugate-gradient';
import {
  generateMatrix,
  judgeProduct,
  judgeSolution,
  MATRIX_SHAPES,
  poissonMatrix,
} from '@trefoil/conjugate-gradient/oracle';
import * as reference from '@trefoil/conjugate-gradient/reference';
import { loadConjugateGradient, WasmRuntime } from '@trefoil/conjugate-gradient/wasm';
import { assumeCores, runNow } from '@trefoil/core/internal';
import { describe, expect, test } from 'vitest';
import { hostFor } from '../dist/choose-host.js';
import { PLAIN_HOST } from '../dist/host.js';
import { orderingOf } from '../dist/ordering.js';
import { checkProblem } from '../dist/problem.js';
import { store } from '../dist/storage.js';
import { buildSystem } from '../dist/system.js';
import { gridMatrix, reweighted, scrambledRing } from './systems.js';

const ones = ({ rowCount }) => new Float64Array(rowCount).fill(1);
const inner = (a, b) => a.reduce((sum, element, i) => sum + element * b[i], 0);

describe.each(['reference', 'wasm'])('%s with a function for the matrix', (backend) => {
  const matrix = generateMatrix({ shape: 'network', size: 500, condition: 1e4, seed: 1 });
  const b = ones(matrix).map((_, i) => Math.cos(i));
  const diagonal = b.map((_, row) => matrix.values[matrix.columns.indexOf(row, matrix.rowOffsets[row])]);
  const returning = (x) => reference.spmv(matrix, x);

  test('takes one that returns or one that fills, and a diagonal for Jacobi', async () => {
    const filling = (x, y) => {
      y.set(returning(x));
      x.fill(Number.NaN);
    };
    const [plain, jacobi] = [
      await solve(returning, b, { backend }),
      await solve(filling, b, { backend, diagonal }),
    ];
    for (const solution of [plain, jacobi])
      expect([solution.converged, judgeSolution(matrix, b, 1e-8, solution)]).toEqual([true, []]);
    expect(jacobi.iterations).toBeLessThan(plain.iterations / 2);
  });

  test('passes on what it throws, and refuses what is no product', async () => {
    const failing = () => {
      throw new RangeError('mine');
    };
    await expect(solve(failing, b, { backend })).rejects.toThrow(RangeError);
    await expect(solve(() => [1], b, { backend })).rejects.toThrow(/length of the function's result is 1/);
    await expect(solve((x) => x.map(() => Number.NaN), b, { backend })).rejects.toThrow(/result\[0\] is NaN/);
    await expect(solve(async (x) => x, b, { backend })).rejects.toThrow(/ready when it returns/);
  });

  test('a timer can abort it', async () => {
    const long = poissonMatrix(200_000);
    await expect(solve(long, ones(long), { backend, signal: AbortSignal.timeout(1) })).rejects.toMatchObject({
      code: 'aborted',
    });
  });
});

test('a synchronous solver takes new values', async () => {
  const matrix = poissonMatrix(20, 20);
  const values = matrix.values.map((value) => (value > 0 ? 4.5 : value));
  for (const entry of [reference, await loadConjugateGradient()]) {
    const solver = entry.createSolver(matrix);
    solver.update(values);
    expect(() => solver.update(values.subarray(1))).toThrow(/length of values/);
    expect(solver.solve(ones(matrix))).toEqual(entry.solve({ ...matrix, values }, ones(matrix)));
    solver.destroy();
    expect(() => entry.createSolver((x) => x, { size: 1 }).update(values)).toThrow(/made with a function/);
  }
});

describe("after an update, multigrid's levels", () => {
  const matrix = poissonMatrix(80, 80);
  const b = ones(matrix);
  const compare = async (values, options) => {
    let setUps = 0;
    const on = { backend: 'wasm', preconditioner: 'amg' };
    const solver = await createSolver(matrix, { ...on, onBackend: () => setUps++ });
    await solver.update(values);
    const [afterUpdate, solution] = [setUps, await solver.solve(b, options)];
    solver.destroy();
    expect([solution.converged, judgeSolution({ ...matrix, values }, b, 1e-8, solution)]).toEqual([true, []]);
    const fresh = await solve({ ...matrix, values }, b, on);
    return { setUps: [afterUpdate, setUps], slowdown: solution.iterations / fresh.iterations };
  };
  const mild = reweighted(matrix, (i, j) => 1 + 0.3 * Math.sin(i * j)).map((value) => 1e6 * value);

  test('stay if the values are roughly in proportion to the old', async () => {
    const { setUps, slowdown } = await compare(mild);
    expect([setUps, slowdown < 1.5]).toEqual([[1, 1], true]);
  });

  test('are built at once if some rows have grown far more than others', async () => {
    expect(await compare(reweighted(matrix, (i) => (i < 2000 ? 1000 : 1)))).toEqual({
      setUps: [2, 2],
      slowdown: 1,
    });
  });

  test('are built by a solve that they slow down', async () => {
    // The diagonal hardly changes, but the links along one axis all but vanish.
    const { setUps } = await compare(reweighted(matrix, (i, j) => (j === i + 1 ? 2 : 1e-3)));
    expect(setUps).toEqual([1, 2]);
  });

  test('are built once many solves have each lost a little, and then stay', async () => {
    const log = [];
    const on = { backend: 'wasm', preconditioner: 'amg', onBackend: () => log.push('set-up') };
    const solver = await createSolver(matrix, on);
    const values = reweighted(matrix, (i, j) => (j === i + 1 ? 1.6 : 0.4));
    for (let step = 0; step < 12; step++) {
      await solver.update(values);
      log.push((await solver.solve(b)).iterations);
    }
    solver.destroy();
    const [, old] = log;
    const [rebuilt, own] = [log.lastIndexOf('set-up'), log.at(-1)];
    // Each loses what it takes beyond 20, and new levels cost 20.
    expect([rebuilt - 1, own < old]).toEqual([Math.ceil(20 / (old - 20)), true]);
    expect(log.filter((entry) => entry === 'set-up')).toHaveLength(2);
  });

  test('are built by a solve that has no iterations to spare', async () => {
    expect(await compare(mild, { maxIterations: 30 })).toEqual({ setUps: [1, 2], slowdown: 1 });
  });
});

test('a matrix is refused just if an entry differs from its mirror image, which may be absent or a stored zero', async () => {
  const entry = await loadConjugateGradient();
  const places = [
    [0, 1],
    [1, 0],
    [0, 2],
    [2, 0],
    [1, 2],
    [2, 1],
  ];
  for (let code = 0; code < 3 ** places.length; code++) {
    // 0 is absent, 1 a stored zero, and 2 an entry.
    const kinds = places.map((_, i) => Math.floor(code / 3 ** i) % 3);
    const entries = [
      ...[0, 1, 2].map((i) => [i, i, 4]),
      ...places.flatMap((place, i) => (kinds[i] ? [[...place, kinds[i] - 1]] : [])),
    ];
    const [rows, columns, values] = [0, 1, 2].map((part) => entries.map((own) => own[part]));
    const create = () =>
      entry.createSolver(csrFromTriplets({ rowCount: 3, rows, columns, values })).destroy();
    if (kinds.every((kind, i) => (kind === 2) === (kinds[i ^ 1] === 2))) create();
    else expect(create).toThrow(/must be symmetric/);
  }
});

test('solvers that live at once all find their memory again, and a small one gets no large one', async () => {
  const buffersOf = async (...sides) => {
    const hosts = await Promise.all(sides.map((side) => hostFor(poissonMatrix(side, side))));
    const buffers = hosts.map((host) => host.words(1).buffer);
    for (const host of hosts) host.free();
    return buffers;
  };
  const first = await buffersOf(200, 200);
  expect((await buffersOf(70, 200, 200)).map((buffer) => first.includes(buffer))).toEqual([
    false,
    true,
    true,
  ]);
});

test('a scrambled mesh is numbered anew, and an orderly one or a network is not', () => {
  const { rowOffsets, columns } = orderingOf(PLAIN_HOST, scrambledRing()).pattern;
  expect(
    rowOffsets
      .subarray(1)
      .every((end, row) =>
        columns.subarray(rowOffsets[row], end).every((column) => Math.abs(column - row) <= 2),
      ),
  ).toBe(true);
  for (const matrix of [
    poissonMatrix(256, 256),
    generateMatrix({ shape: 'network', size: 2 ** 16, condition: 10, seed: 1 }),
  ])
    expect(orderingOf(PLAIN_HOST, matrix)).toBeUndefined();
});

test('updates and new solvers use the same memory again, whatever it held', async () => {
  const matrix = poissonMatrix(80, 80);
  const arraysIn = async () => {
    const host = await hostFor(matrix);
    const arrays = [0, 1].map(() => {
      const scope = host.scope();
      const own = scope.doubles(5000);
      expect(own.every((element) => element === 0)).toBe(true);
      own.fill(Number.NaN);
      scope.free();
      return own;
    });
    host.free();
    return arrays;
  };
  const [first, ...others] = [...(await arraysIn()), ...(await arraysIn())];
  for (const { buffer, byteOffset } of others)
    expect([buffer === first.buffer, byteOffset]).toEqual([true, first.byteOffset]);
});

test.each([false, true])('an assembler gives the bits of a new assembly, with symmetric %s', (symmetric) => {
  const indices = (step) => Array.from({ length: 200 }, (_, k) => Math.floor(k * k * step) % 13);
  const triplets = {
    rowCount: 14,
    rows: [...indices(0.37), 13],
    columns: [...indices(0.91), 2],
    values: new Float32Array(201),
  };
  const values = [...indices(0.53).map((index, k) => Math.sin(k) * 10 ** index), -0];
  const { matrix, assemble } = createAssembler(triplets, { symmetric });
  deepStrictEqual(
    { ...matrix, values: assemble(values) },
    csrFromTriplets({ ...triplets, values }, { symmetric }),
  );
  expect(() => assemble([1])).toThrow(/length of values is 1.*201/);
  expect(() => assemble(values.with(7, '1'))).toThrow(/values\[7\]/);
});

describe('a declared null space', () => {
  const matrix = gridMatrix(3);
  const b = ones(matrix).map((_, i) => i * i);
  const on = (nullSpace, own = matrix) => reference.solve(own, b, { nullSpace, tolerance: 1e-12 });

  test('gives one x as a name, as a vector of any scale, for a function and in WASM memory', async () => {
    const { x } = on('constants');
    const multiply = (vector) => reference.spmv(matrix, vector);
    const inWasm = (await loadConjugateGradient()).solve(matrix, b, {
      nullSpace: 'constants',
      tolerance: 1e-12,
    });
    // Each x is within 1e-12 |b| of the truth, since the least eigenvalue above 0 is 1.
    const allowed = 2e-12 * Math.hypot(...b);
    for (const other of [on([ones(matrix).fill(1e200)]), on('constants', multiply), inWasm])
      expect(Math.hypot(...other.x.map((element, i) => element - x[i]))).toBeLessThan(allowed);
  });

  test.each([
    ['constant', matrix, /nullSpace is .*'constants', or an array of vectors/],
    [[1, 1, 1], matrix, /an array of vectors/],
    [[[1, 1]], matrix, /length of nullSpace\[0\] is 2/],
    [[b], matrix, /nullSpace\[0\] is not in the matrix's null space: row 0/],
    [[ones(matrix), ones(matrix).fill(3)], matrix, /nullSpace\[1\] is zero, or a combination/],
    [
      'constants',
      gridMatrix(3, 1),
      /a vector of ones is not in the matrix's null space: row 0 times it is 1/,
    ],
  ])('is refused if it is none: %#', (nullSpace, own, message) => {
    expect(() => on(nullSpace, own)).toThrow(message);
  });

  test('is kept through an update, whatever becomes of its arrays', () => {
    const vector = ones(matrix);
    const solver = reference.createSolver(matrix, { nullSpace: [vector], tolerance: 1e-12 });
    vector.fill(Number.NaN);
    solver.update(matrix.values);
    expect(solver.solve(b)).toEqual(on([ones(matrix)]));
  });

  test('cannot make a function seem solved', () => {
    const regular = (x) => x.map((element, i) => (i + 1) * element);
    expect(on('constants', regular)).toMatchObject({ converged: false, reason: 'stagnated' });
  });
});

describe.each(['reference', 'wasm'])('the preconditioner auto, on %s', (backend) => {
  const shifted = (matrix) => ({ ...matrix, values: matrix.values.map((value) => (value > 0 ? 5 : value)) });
  test.each([
    ['amg', 'a deep mesh', poissonMatrix(600, 8)],
    ['jacobi', 'a shallow mesh', poissonMatrix(14, 14, 14)],
    ['jacobi', 'a deep mesh whose diagonal dominates', shifted(poissonMatrix(600, 8))],
  ])('is %s for %s', async (chosen, _, matrix) => {
    const on = (preconditioner) => solve(matrix, ones(matrix), { backend, preconditioner, workers: 1 });
    expect(await on('auto')).toEqual(await on(chosen));
  });

  test('is none for a function', async () => {
    const { x } = await solve((own) => own.map((element) => 2 * element), [2, 4], {
      backend,
      preconditioner: 'auto',
    });
    expect([...x]).toEqual([1, 2]);
  });
});

describe('multigrid', () => {
  const iterationsOn = async (matrix, b = ones(matrix)) => {
    const { converged, iterations } = await solve(matrix, b, { preconditioner: 'amg' });
    expect(converged).toBe(true);
    return iterations;
  };

  test('takes about as many iterations on 64 times the unknowns', async () => {
    expect(await iterationsOn(poissonMatrix(256, 256))).toBeLessThan(
      1.6 * (await iterationsOn(poissonMatrix(32, 32))),
    );
  });

  test('follows the strong direction of an anisotropic grid', async () => {
    const matrix = poissonMatrix(100, 100);
    for (let row = 0, k = 0; row < matrix.rowCount; row++) {
      for (; k < matrix.rowOffsets[row + 1]; k++)
        matrix.values[k] = { 0: 2.002, 1: -1, 100: -0.001 }[Math.abs(matrix.columns[k] - row)];
    }
    expect(await iterationsOn(matrix)).toBeLessThan(30);
  });

  test.each([1e-2, 1e-5])('does not mind where a node tied to all others by %s is numbered', async (tie) => {
    const { rowCount, rowOffsets, ...mesh } = poissonMatrix(120, 120);
    const withHubAt = (hub) => {
      const number = (node) => node + Number(node >= hub);
      const entries = [];
      for (let node = 0; node < rowCount; node++) {
        const own = number(node);
        for (let k = rowOffsets[node]; k < rowOffsets[node + 1]; k++)
          entries.push([own, number(mesh.columns[k]), mesh.values[k]]);
        entries.push([own, own, tie], [hub, hub, tie], [own, hub, -tie], [hub, own, -tie]);
      }
      const [rows, columns, values] = [0, 1, 2].map((part) => entries.map((entry) => entry[part]));
      return csrFromTriplets({ rowCount: rowCount + 1, rows, columns, values });
    };
    const [first, last] = [await iterationsOn(withHubAt(0)), await iterationsOn(withHubAt(rowCount))];
    expect(Math.max(first / last, last / first)).toBeLessThanOrEqual(1.5);
  });

  test("solves a graph's singular Laplacian where b has a solution", async () => {
    const matrix = generateMatrix({
      shape: 'network',
      size: 5000,
      condition: Number.POSITIVE_INFINITY,
      seed: 1,
    });
    expect(
      await iterationsOn(
        matrix,
        reference.spmv(
          matrix,
          ones(matrix).map((_, i) => Math.sin(i)),
        ),
      ),
    ).toBeLessThan(40);
  });

  test.each(MATRIX_SHAPES)(
    'has a symmetric, positive cycle and the same set-up on threads of WASM, on a %s',
    async (shape) => {
      const matrix = generateMatrix({
        shape,
        size: shape === 'blocks' ? 2000 : 20_001,
        condition: 1e6,
        seed: 2,
      });
      assumeCores(3);
      const host = await hostFor(matrix, 3);
      expect(host).not.toBe(PLAIN_HOST);
      const [{ hierarchy }, compiled] = [PLAIN_HOST, host].map((own) =>
        runNow(buildSystem(runNow(checkProblem(matrix, { preconditioner: 'amg' }, own)), own)),
      );
      deepStrictEqual(compiled.hierarchy, hierarchy);
      host.free();
      assumeCores(undefined);

      const { cycle } = await import('../dist/reference/multigrid.js');
      const [u, v] = [1, 2].map((rate) => ones(matrix).map((_, i) => Math.sin(rate * i * i)));
      const [uu, vv] = [u, v].map((vector) => inner(vector, cycle(hierarchy, vector)));
      expect(Math.min(uu, vv)).toBeGreaterThan(0);
      expect(
        Math.abs(inner(u, cycle(hierarchy, v)) - inner(v, cycle(hierarchy, u))) / Math.sqrt(uu * vv),
      ).toBeLessThan(matrix.rowCount * 2 ** -52);
    },
  );
});

test.each([
  ['grid', 'diagonals'],
  ['mesh', 'slices'],
  ['arrow', 'rows'],
])('a %s is stored as %s, and multiplies in WASM memory', async (shape, kind) => {
  const matrix = generateMatrix({ shape, size: 1001, condition: 10, seed: 1 });
  expect(store(PLAIN_HOST, matrix, { sliceHeight: 8, maxSliceWidth: 64 }).kind).toBe(kind);
  const product = (await loadConjugateGradient(new WasmRuntime({ shared: true }))).createProduct(matrix);
  product.x.set(ones(matrix).map((_, i) => Math.sin(i)));
  product.run();
  expect(judgeProduct(matrix, product.x, product.y)).toEqual([]);
  product.destroy();
  expect(() => product.run()).toThrow(/destroyed/);
});

test("a stencil's repeating slices are stored once, and an odd one is not lost among them", async () => {
  const matrix = poissonMatrix(101, 50);
  matrix.values[matrix.rowOffsets[2503] + 2] = 5;
  const { values } = store(PLAIN_HOST, matrix, { sliceHeight: 8, maxSliceWidth: 64, sharesSlices: true });
  expect(values.length).toBeLessThan(matrix.values.length / 4);
  const x = ones(matrix).map((_, i) => (i * i) % 97);
  expect((await loadConjugateGradient()).spmv(matrix, x)).toEqual(reference.spmv(matrix, x));
});

const good = {
  rowCount: 2,
  columnCount: 2,
  rowOffsets: Int32Array.of(0, 2, 4),
  columns: Int32Array.of(0, 1, 0, 1),
  values: Float64Array.of(4, 1, 1, 3),
};

test('takes rows in any order, duplicates, f32, and asymmetry within rounding', () => {
  const shuffled = {
    ...good,
    rowOffsets: Uint32Array.of(0, 3, 5),
    columns: Uint32Array.of(1, 0, 0, 1, 0),
    values: Float32Array.of(1, 3, 1, 3, 1 + 2 ** -23),
  };
  const rounded = { ...good, values: Float64Array.of(4, 1, 1 + 1e-13, 3) };
  for (const matrix of [shuffled, rounded])
    expect([...reference.solve(matrix, [6, 7]).x]).toEqual([expect.closeTo(1, 6), expect.closeTo(2, 6)]);
  const summed = csrFromTriplets({ rowCount: 1, rows: [0, 0], columns: [0, 0], values: [1, 2] });
  expect(reference.spmv(summed, [2])).toEqual(Float64Array.of(6));
});

test.each([
  [{ columnCount: 3 }, {}, /2 × 3, but must be square/],
  [
    { values: Float64Array.of(4, 1, 1.00001, 3) },
    {},
    /row 0, column 1 .* is 1 and its mirror image is 1.00001/,
  ],
  [
    { values: Float64Array.of(4, 1, Infinity, Number.NaN) },
    {},
    /row 1, column 0 .* is Infinity, but must be finite: see values\[2\]/,
  ],
  [{ columns: Int32Array.of(0, 1, -1, 2) }, {}, /columns\[2\], in row 1, is -1/],
  [{ rowOffsets: Int32Array.of(1, 2, 4) }, {}, /rowOffsets\[0\] is 1/],
  [{ rowOffsets: Int32Array.of(0, 3, 2) }, {}, /rowOffsets\[2\] is 2/],
  [{ rowOffsets: Int32Array.of(0, 2, 3) }, {}, /rowOffsets\[2\] is 3.*entries, 4/],
  [{ rowOffsets: Int32Array.of(0, 4) }, {}, /length of rowOffsets is 2/],
  [{ values: [4, 1, 1, 3] }, {}, /values is an Array/],
  [{}, { x0: [1] }, /length of x0 is 1/],
  [{}, { x0: [1, Number.NaN] }, /x0\[1\] is NaN/],
  [{}, { diagonal: [4, 3] }, /diagonal .* left out for a CSR matrix/],
  [{}, { tolerance: -1 }, /tolerance is -1/],
  [{}, { maxiterations: 5 }, /spelled maxIterations/],
  [{}, { preconditioner: 'ilu' }, /one of none, jacobi, amg/],
])('the matrix with %o and the options %o is refused', async (change, options, message) => {
  await expect(solve({ ...good, ...change }, [1, 1], options)).rejects.toMatchObject({
    code: 'invalid-argument',
    message: expect.stringMatching(message),
  });
});

test('the same faults are found in a matrix that is checked in WASM', async () => {
  const matrix = poissonMatrix(10_000);
  const withEntry = (name, value) => createSolver({ ...matrix, [name]: matrix[name].with(20_000, value) });
  await expect(withEntry('columns', 2 ** 32 - 1)).rejects.toThrow(/columns\[20000\], in row 6667/);
  await expect(withEntry('values', Number.NaN)).rejects.toThrow(/must be finite: see values\[20000\]/);
  await expect(withEntry('values', 5)).rejects.toThrow(/row 6666, column 6667 .* mirror image is 5/);
});
