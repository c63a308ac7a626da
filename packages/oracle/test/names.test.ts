import { casesOf, check, defineContract } from '@trefoil/oracle';
import { isolatedShaderPort, programPort, writeCase } from '@trefoil/oracle/node';
import { shaderPort } from '@trefoil/oracle/webgpu';
import { expect, test } from 'vitest';
import { folder, right, shift } from './ports.js';

const quick = { runs: 1, supports: 'count <= 9' };
const bounded = (more) => (input) => ({ shifted: { truth: right(input).shifted, ...more } });
const CALLS = {
  check: (options) => check(shift, right, options),
  casesOf: (options) => casesOf(shift, options).next(),
  defineContract: (members) => defineContract({ ...shift, ...members }),
  'a spread': (members) => check({ ...shift, ...members }, right, quick),
  expect: (more) => check({ ...shift, expect: bounded(more) }, right, quick),
  programPort: (options) => programPort(shift, 'true', options),
  shaderPort: (options) => shaderPort(shift, '', options),
  isolatedShaderPort: (options) => isolatedShaderPort(shift, '', options),
  writeCase: (options) => writeCase(folder, shift, shift.typical({ count: 1 }, 1), options),
};

test.each([
  ['check', { numRuns: 5 }, /given as runs/],
  ['check', { timeout: 5 }, /given as timeoutMs/],
  ['check', { examples: [] }, /contract's cases/],
  ['check', { path: '3:1:0' }, /seed alone/],
  ['check', { rtol: 1e-3 }, /the contract says/],
  ['casesOf', { numRuns: 5 }, /given as runs/],
  ['casesOf', { sead: 5 }, /spelled seed/],
  ['defineContract', { atol: 1 }, /give allowed/],
  ['defineContract', { refuses: () => 'no' }, /spelled refuse/],
  ['a spread', { support: 'count < 3' }, /spelled supports/],
  ['expect', { tolerance: 1 }, /given as allowed/],
  ['expect', { rtol: 1 }, /allowed is absolute/],
  ['programPort', { cwd: '/' }, /say it in the command/],
  ['shaderPort', { adapter: 1 }, /given as device/],
  ['isolatedShaderPort', { device: 1 }, /given as adapter/],
  ['writeCase', { expected: true }, /given as withExpected/],
])('%s refuses %o', (name, options, message) =>
  expect((async () => CALLS[name](options))()).rejects.toThrow(message),
);

test("a caller's own keys pass", async () => {
  const own = { label: 'a', path: 'sum.cu', verbose: true, description: 'mine' };
  const contract = defineContract({ ...shift, ...own, expect: bounded(own) });
  expect((await check(contract, right, { ...quick, ...own })).verdict).toBe('pass');
});
