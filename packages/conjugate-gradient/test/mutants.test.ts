// The judges are tested too: they must refuse each of these mistakes, and accept correct ports.
import { createCgContract, createSolveContract, poissonMatrix } from '@trefoil/conjugate-gradient/oracle';
import { solve } from '@trefoil/conjugate-gradient/reference';
import { check, describeReport } from '@trefoil/oracle';
import { expect, test } from 'vitest';
import { expectToPass } from '../../../test-support/contracts.js';

const contract = createCgContract({ maxSize: 2500 });

/** CG with every operation rounded by `round`, and a place for each mistake. */
const port =
  ({
    round = Math.fround,
    maxRow = Infinity,
    scalesBeta = 1,
    isAbsolute = false,
    guardsZero = true,
    usesJacobi = false,
  } = {}) =>
  ({ rowOffsets, columns, values, b, tolerance, maxIterations }) => {
    const dot = (u, v) => u.reduce((sum, element, i) => round(sum + round(element * v[i])), 0);
    const times = (p) =>
      p.map((_, row) => {
        let sum = 0;
        for (let k = rowOffsets[row]; k < Math.min(rowOffsets[row + 1], rowOffsets[row] + maxRow); k++)
          sum = round(sum + round(values[k] * p[columns[k]]));
        return sum;
      });
    const diagonal = b.map((_, row) => (usesJacobi ? values[columns.indexOf(row, rowOffsets[row])] : 1));
    const goal = tolerance ** 2 * (isAbsolute ? 1 : dot(b, b));
    let [x, r, p, rho] = [b.map(() => 0), b.slice(), b.map(() => 0), Infinity];
    for (let k = 0; k < maxIterations && (dot(r, r) > goal || (!guardsZero && k === 0)); k++) {
      const z = r.map((element, i) => element / diagonal[i]);
      const beta = round((scalesBeta * dot(r, z)) / rho);
      rho = dot(r, z);
      p = p.map((element, i) => round(z[i] + round(beta * element)));
      const q = times(p);
      const alpha = round(rho / dot(p, q));
      x = x.map((element, i) => round(element + round(alpha * p[i])));
      r = r.map((element, i) => round(element - round(alpha * q[i])));
    }
    return { x };
  };

test.each([{}, { usesJacobi: true }])('CG in f32 with %o passes', (options) =>
  expectToPass(contract, port(options), 25),
);

const cell = new Float32Array(1);
const bits = new Uint32Array(cell.buffer);
const toBfloat = (value) => {
  cell[0] = value;
  bits[0] &= 0xffff0000;
  return cell[0];
};

test.each([
  ['drops what a row has beyond 1,024 entries', port({ maxRow: 1024 })],
  ['has the wrong sign of β', port({ scalesBeta: -1 })],
  ['takes the tolerance as absolute', port({ isAbsolute: true })],
  ['divides 0 by 0 for b = 0', port({ guardsZero: false })],
  ['works in 8 bits', port({ round: toBfloat })],
  ['gives a huge x', ({ b }) => ({ x: b.map(() => 1e30) })],
])('a port that %s fails', async (_, wrong) => {
  const report = await check(contract, wrong, { seed: 1, runs: 20 });
  expect(report.verdict).toBe('fail');
  expect(describeReport(report)).not.toContain('the port threw');
});

test.each([
  [
    'claims a residual that it has not',
    (solution) => ({ ...solution, x: solution.x.map(Math.fround) }),
    /but that of x is/,
  ],
  [
    'claims to have converged',
    (_, rough) => ({ ...rough, converged: true, reason: 'converged' }),
    /converged is true at/,
  ],
  ['gives up', (_, rough) => rough, /ended with max-iterations/],
])('a solver that %s fails', (_, spoil, message) => {
  const matrix = poissonMatrix(20, 20);
  const b = new Float64Array(400).fill(1);
  const failures = createSolveContract().judge(
    { ...matrix, b, tolerance: 1e-8 },
    spoil(solve(matrix, b), solve(matrix, b, { maxIterations: 20 })),
  );
  expect(failures).toEqual([expect.objectContaining({ message: expect.stringMatching(message) })]);
});
