import '@trefoil/oracle/vitest';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { readNpy } from '@trefoil/formats';
import { check, defineContract, judgeStored } from '@trefoil/oracle';
import { writeCase } from '@trefoil/oracle/node';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { folder, right, shift, upTo } from './ports.js';

const quick = { seed: 1, runs: 10, supports: 'count <= 70' };
const zeros = upTo(() => 0);
const input = shift.typical({ count: 3 }, 1);
const later =
  (compute) =>
  (...all) =>
    setImmediate().then(() => compute(...all));

const { judge, compare, ...members } = shift;
const mistakes = [
  { pattern: 'all zeros', matches: (_, { shifted }) => shifted.every((value) => value === 0) },
];
const definition = Object.fromEntries(Object.entries({ ...members, mistakes }));

describe.each([
  ['expect', { expect: later(shift.expect) }],
  ['judge', { expect: later(shift.expect), judge: later(judge), compare: later(compare) }],
])('a contract with an async %s', (name, changes) => {
  const contract = defineContract({ ...definition, ...changes });

  test('gives the reports of a synchronous one', async () => {
    for (const [port, verdict] of [
      [right, 'pass'],
      [zeros, 'fail'],
      [upTo((count) => count - (count % 16)), 'fail'],
    ]) {
      const report = await check(contract, port, quick);
      expect(report.verdict).toBe(verdict);
      expect(report).toEqual(await check(defineContract(definition), port, quick));
    }
    expect((await check(contract, zeros, quick)).counterexample.patterns).toContain('all zeros');
  });

  test('serves the matcher, and stored and exported cases', async () => {
    await expect(right).toSatisfyContract(contract, quick);
    await expect(zeros).not.toSatisfyContract(contract, quick);
    const stored = (port) => judgeStored(contract, [{ name, input, output: port(input) }]);
    expect((await stored(right)).verdict).toBe('pass');
    expect((await stored(zeros)).counterexample.expected).toEqual(right(input));
    await writeCase(join(folder, name), contract, input, { withExpected: true });
    const { data } = readNpy(readFileSync(join(folder, name, 'expected/shifted.npy')));
    expect(data).toEqual(right(input).shifted);
  });
});

test('a synchronous contract judges at once', () => {
  expect(shift.judge(input, right(input))).toEqual([]);
  expect(shift.compare(input, zeros(input)).name).toBe('shifted');
});

const withOutputs = (outputs) => ({ signature: { ...shift.signature, outputs } });
const bounded = (allowed) => ({ expect: (own) => ({ shifted: { truth: right(own).shifted, allowed } }) });
const twoOutputs = withOutputs({ ...shift.signature.outputs, more: { type: 'i32', shape: () => [1] } });

test.each([
  [twoOutputs, /expect's more is undefined, but must be given/],
  [{ expect: () => {} }, /contract's expect is undefined/],
  [{ expect: async () => {} }, /contract's expect is undefined/],
  [{ expect: () => ({}), signature: undefined }, /contract's expect is an Object/],
  [{ expect: (own) => right(own).shifted }, /contract's expect is an Int32Array/],
  [{ expect: right }, /shifted.truth is undefined/],
  [{ expect: () => ({ shifted: { truth: Promise.resolve([]) } }) }, /shifted.truth is a Promise/],
  [{ expect: () => ({ shifted: { truth: [] } }) }, /length of expect's shifted.truth is 0/],
  [bounded(-1), /shifted.allowed is -1/],
  [bounded(Array(70).fill(-1)), /shifted.allowed is an Array/],
  [bounded(Infinity), /judges nothing/],
  [{ judge() {} }, /contract's judge is undefined/],
  [{ async judge() {} }, /contract's judge is undefined/],
  [{ judge: () => '' }, /contract's judge is ""/],
  [{ judge: () => false }, /contract's judge is false/],
  [{ judge: () => [Promise.resolve()] }, /a failure from a contract's judge is a Promise/],
  [{ judge: () => [] }, /judges nothing/],
  [{ judge: () => [], ...withOutputs({}) }, /judges nothing/],
  [{ generator: fc.constant(shift.typical({ count: 0 }, 1)), probes: undefined }, /judges nothing/],
])('a contract that cannot judge is an error: %#', async (changes, message) => {
  const port = (own) => ({ ...zeros(own), more: new Int32Array(1) });
  const honest = (own) => ({ ...port(own), ...right(own) });
  for (const own of message.source.includes('nothing') ? [port, honest] : [honest]) {
    await expect(check(defineContract({ ...definition, ...changes }), own, quick)).rejects.toMatchObject({
      code: 'invalid-argument',
      message: expect.stringMatching(message),
    });
  }
});

test('given and stored cases need a contract that judges, and may themselves be empty', async () => {
  const idle = defineContract({ ...definition, judge: () => [] });
  for (const judged of [
    (contract, own) => check(contract, right, { only: [{ name: 'one', input: () => own }] }),
    (contract, own) => judgeStored(contract, [{ name: 'one', input: own, output: right(own) }]),
  ]) {
    await expect(judged(idle, input)).rejects.toThrow(/judges nothing/);
    expect((await judged(shift, shift.typical({ count: 0 }, 1))).verdict).toBe('pass');
  }
});

test('a bound of −0 allows nothing', async () => {
  expect((await check(defineContract({ ...definition, ...bounded(-0) }), zeros, quick)).verdict).toBe('fail');
});

test('a report names what a spread contract has lost, unless it gave that up itself', async () => {
  const notesOf = async (members) =>
    (await check({ ...shift, cases: [], ...members }, right, { seed: 1, runs: 2 })).notes?.join();
  expect(await notesOf({})).toMatch(/has lost that one's .*dimensions/);
  expect(await notesOf({ probes: undefined, typical: undefined, dimensions: undefined })).toBeUndefined();
});

test('a spread with a new expect or signature is judged by it', async () => {
  const spread = { ...shift, expect: (own) => ({ shifted: { truth: zeros(own).shifted } }) };
  for (const contract of [spread, defineContract(spread)]) {
    expect((await check(contract, zeros, quick)).verdict).toBe('pass');
    expect((await check(contract, right, quick)).verdict).toBe('fail');
  }
  const port = (own) => ({ ...right(own), more: new Int32Array(1) });
  await expect(check({ ...shift, ...twoOutputs }, port, quick)).rejects.toThrow(/expect's more/);
});
