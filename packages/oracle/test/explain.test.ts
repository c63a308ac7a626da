import '@trefoil/oracle/vitest';
import { readFileSync } from 'node:fs';
import { assertSatisfies, casesOf, check, describeReport } from '@trefoil/oracle';
import { htmlReport, jsonReport, junitReport } from '@trefoil/oracle/reports';
import { describe, expect, test } from 'vitest';
import { right, save, shift, upTo } from './ports.js';

const failureOf = async (port, options = {}, contract = shift) =>
  (await check(contract, port, { seed: 1, ...options })).counterexample;

test.each([
  [(n) => n - (n % 256), 1, 'fails only when count is not a multiple of 256'],
  [(n) => (n % 64 === 0 ? n - 64 : n), 64, 'fails only when count is a multiple of 64'],
  [(n) => (n % 32 === 1 ? n - 1 : n), 1, 'fails only when count is 1 more than a multiple of 32'],
  [(n) => 2 ** Math.floor(Math.log2(n)), 3, 'fails only when count is not a power of two'],
  [() => 1000, 1001, 'fails only when count is above 1000'],
])('a port that ends at %s fails first at %i: %s', async (end, count, pattern) => {
  const { input, patterns, failures } = await failureOf(upTo(end));
  expect(input.values).toEqual(new Int32Array(count));
  expect(patterns).toContain(pattern);
  expect(failures[0]).toMatchObject({
    output: 'shifted',
    index: end(count),
    expected: 3,
    got: 0,
    allowed: 0,
  });
});

test('a fault in the values shrinks to the value, and no size is blamed', async () => {
  const port = (input) => right({ ...input, values: input.values.map((value) => (value === 7 ? 0 : value)) });
  const { input, patterns } = await failureOf(port);
  expect([...input.values]).toEqual([7]);
  expect(patterns.join()).not.toContain('fails only when');
});

test('a port that is wrong now and then is told apart', async () => {
  let calls = 0;
  const { input, patterns } = await failureOf((own) =>
    ++calls % 7 === 0 ? upTo(() => 40)(own) : right(own),
  );
  expect(patterns[0]).toMatch(/^differs between runs/);
  expect(input.values).toHaveLength(41);
});

test('what a longer call left behind is found, with that call', async () => {
  let last = 0;
  const port = (input) => {
    const isStale = input.values.length < last;
    last = input.values.length;
    return isStale ? upTo(() => 0)(input) : right(input);
  };
  const { input, previous, patterns } = await failureOf(port);
  expect(patterns[0]).toMatch(/state is left from the last call/);
  expect([input.values.length, previous.values.length]).toEqual([1, 2]);
});

test('a second call with the same input is made', async () => {
  const seen = new Set();
  const port = (input) =>
    seen.size === seen.add(String(input.values)).size ? upTo(() => 0)(input) : right(input);
  const only = [{ name: 'one', input: () => ({ values: Int32Array.of(5), step: 1 }) }];
  expect((await check(shift, port, { only, repeats: 0 })).verdict).toBe('pass');
  seen.clear();
  expect((await check(shift, port, { only })).verdict).toBe('fail');
});

describe('sizes that a port supports', () => {
  test.each([
    ['count % 64 == 0, count <= 2^10', (n) => n % 64 === 0 && n <= 1024, 1024],
    ['powerOfTwo(count) && count > 2', (n) => Number.isInteger(Math.log2(n)) && n > 2, 2048],
    ['count == 77', (n) => n === 77, 77],
  ])('with %s nothing else is tried, and the report says so', async (supports, isSupported, most) => {
    const report = await assertSatisfies(
      shift,
      upTo((n) => (isSupported(n) ? n : 0)),
      { supports },
    );
    expect(report.coverage.sizes.count.most).toBe(most);
    expect(describeReport(report)).toMatch(/Left out\n.* cases, count from \d to 3000.*supports only/);
  });

  test('given cases outside them are left out too', async () => {
    const only = [3, 4].map((count) => ({ name: 'given', input: () => shift.typical({ count }, 1) }));
    const report = await check(
      shift,
      upTo((n) => n & ~3),
      { only, supports: 'count % 4 == 0' },
    );
    expect(report).toMatchObject({ verdict: 'pass', cases: 1, coverage: { leftOut: [{ cases: 1 }] } });
  });

  test('a counterexample stays within them', async () => {
    expect(
      (
        await failureOf(
          upTo(() => 100),
          { supports: 'count % 64 == 0' },
        )
      ).sizes,
    ).toEqual({ count: 128 });
  });

  test.each([
    ['count < 5, count > 9', /no count meets/],
    ['width <= 3', /names no size of this job, which has: count/],
    ['count is small', /must be like count <= 4096/],
  ])('%s is refused', (supports, message) =>
    expect(check(shift, right, { supports })).rejects.toThrow(message),
  );
});

test('a promise that never settles is a hang, and an abort is no failure', async () => {
  const never = () => new Promise(() => {});
  expect((await failureOf(never, { timeoutMs: 20 })).failures[0].kind).toBe('timed-out');
  await expect(check(shift, never, { signal: AbortSignal.timeout(20) })).rejects.toMatchObject({
    code: 'aborted',
  });
});

test('a slow port is not accused: what it would take too long on is left out', async () => {
  const counts = [1, 2, 2 ** 17, 2 ** 30];
  const probes = () => counts.map((count) => ({ name: 'long', sizes: { count }, input: shift.typical }));
  const slow = async (input) => {
    await new Promise((resolve) => setTimeout(resolve, input.values.length / 500));
    return right(input);
  };
  const { coverage } = await assertSatisfies({ ...shift, probes }, slow, { runs: 0 });
  expect(coverage.leftOut).toMatchObject([{ cases: 1, sizes: { count: { least: 2 ** 30 } } }]);
});

test('the exported cases are those that the check tries', async () => {
  const tried = [];
  await check(shift, (input) => tried.push(input) && right(input), { seed: 5, repeats: 0 });
  expect([...casesOf(shift, { seed: 5 })].map(({ input }) => input)).toEqual(tried);
});

test('the matcher and the plain function tell the report', async () => {
  await expect(right).toSatisfyContract(shift);
  await expect(upTo(() => 9)).not.toSatisfyContract(shift);
  await expect(expect(upTo(() => 9)).toSatisfyContract(shift)).rejects.toThrow(
    /shifted\[9\] is 0, but must be exactly 3/,
  );
  await expect(
    assertSatisfies(
      shift,
      upTo(() => 9),
    ),
  ).rejects.toThrow(/above 9/);
});

test("a port's text stays text in every report", async () => {
  const text = '<img src=x onerror="a()"> ]]> & \x1b[2J \0 \u202e \ud800';
  const report = await check(shift, () => Promise.reject(new Error(text)));
  const [terminal, html, junit] = [
    describeReport(report),
    htmlReport(report, text),
    junitReport(report, text),
  ];
  for (const shown of [terminal, html, junit])
    expect(shown.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Cs}\u202e]/u);
  for (const markup of [html, junit]) expect(markup).not.toMatch(/<img|]]>|"a\(\)"/);
  expect(terminal).toContain('\\u001b[2J');
  expect(JSON.parse(JSON.stringify(jsonReport(report))).counterexample.failures[0].message).toContain(text);
});

test('the page draws where the errors are, and loads nothing', async () => {
  const html = htmlReport(
    await check(
      shift,
      upTo(() => 70),
    ),
  );
  expect(html).toContain('<path fill="#a3122a" d="M6 1h1v1H6z"/>');
  expect(html).not.toMatch(/<script|src=|href=|url\(/);
});

describe("the manual's softmax", async () => {
  const manual = readFileSync(new URL('../../../docs/contracts.md', import.meta.url), 'utf8');
  const source = /```js\n(.*?)```/s
    .exec(manual)[1]
    .replace('@trefoil/oracle', new URL('../dist/index.js', import.meta.url).href);
  const { softmaxContract } = await import(save(source));
  const softmax =
    ({ subtractsMost = true, tile = 1, round = Math.fround }) =>
    ({ logits, columns }) => {
      const probabilities = logits.slice();
      for (let start = 0; start < logits.length; start += columns) {
        const row = probabilities.subarray(start, start + columns);
        const most = subtractsMost ? Math.max(...row) : 0;
        row.set(row.map((x) => Math.exp(Math.fround(x - most))));
        const total = row.subarray(0, columns - (columns % tile)).reduce((sum, x) => Math.fround(sum + x), 0);
        row.set(row.map((x) => round(x / total)));
      }
      return { probabilities };
    };

  test('passes a correct port, and says how accurate it is', async () => {
    const { accuracy } = await assertSatisfies(softmaxContract, softmax({}));
    expect(accuracy.share).toBeGreaterThan(0);
    expect(accuracy.share).toBeLessThan(1);
  });

  test('explains wrong ones', async () => {
    const of = (options) => failureOf(softmax(options), {}, softmaxContract);
    expect((await of({ subtractsMost: false })).input.logits).toHaveLength(1);
    expect((await of({ tile: 32 })).patterns.join()).toContain(
      'fails only when columns is not a multiple of 32',
    );
    const half = (x) =>
      Math.round(x * 2 ** (10 - Math.floor(Math.log2(x)))) / 2 ** (10 - Math.floor(Math.log2(x)));
    expect((await of({ round: half })).patterns).toContain('has about 11 bits of precision');
  });
});
