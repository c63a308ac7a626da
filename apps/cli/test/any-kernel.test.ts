// A user's own contracts, references, launch files and Python functions.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runsSlowTests } from '../../../test-support/effort.js';
import { expectRefusal, folder, jsonHere, paste, save, trefoil, trefoilHere } from './trefoil.js';

const hasNumpy = paste('python3 -c "import numpy"').status === 0;
const hasNvcc = paste('nvcc --version').status === 0;
const hasCuda = hasNvcc && paste('nvidia-smi -L').status === 0;
const read = (name) => readFileSync(join(folder, name), 'utf8');
const FEW = ['--runs', '3', '--seed', '1'];
const ROWS = [...FEW, '--supports', 'rows <= 3, columns <= 3'];

const CONTRACT = save(
  'negate.ts',
  `import { defineContract, tensorInputs } from '@trefoil/oracle';
  export default defineContract({
    name: 'negate',
    ...tensorInputs('x: f32[n] -> y: f32[n]', { maxWork: 8 }),
    expect: ({ x }: { x: Float32Array }) => ({ y: { truth: x.map((value) => -value) } }),
  });`,
);

test("a user's contract goes wherever a job's name does", () => {
  const { file, check } = JSON.parse(trefoil(`init ${CONTRACT} --language typescript --json`).stdout);
  expect(paste(check)).toMatchObject({ status: 1, stdout: expect.stringMatching(/TODO: compute y/) });
  save(file, read(file).replace(/throw .*/, 'return { y: x.map((value) => -value) };'));
  expect(trefoil(`cases ./${CONTRACT} -o negations --runs 2`).status).toBe(0);
  expect(paste(`${check} --cases negations`)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^negate: pass/),
  });
});

test('a launch file is drafted from a shader', async () => {
  const shader = save(
    'theirs.wgsl',
    `struct Shape { columns: u32, start: u32, pad: u32 } override LANES: u32; override SCALE = 1.0;
    @group(0) @binding(0) var<storage> src: array<f32>; @group(0) @binding(1) var<storage, read_write> dst: array<f32>;
    @group(0) @binding(2) var<uniform> shape: Shape;
    @compute @workgroup_size(LANES) fn main(@builtin(global_invocation_id) id: vec3u) {
      if (id.x >= arrayLength(&dst)) { return; }
      var sum = 0.0;
      for (var i = 0u; i < shape.columns; i++) { sum += SCALE * src[shape.start + id.x * shape.columns + i]; }
      dst[id.x] = sum;
    }`,
  );
  const { file, check } = await jsonHere(`init row-sum --from ${shader}`);
  expect(read(file)).toMatch(
    /overrides: \{ LANES: 64 \}.*src: values.*dst: sums.*shape: \{ columns, start: 0 \}/s,
  );
  expect(paste(`${check} ${FEW.join(' ')} --supports 'rows <= 3, columns <= 3'`)).toMatchObject({
    status: 0,
  });
});

test('a launch file is drafted for a signature, with a grid of two dimensions', async () => {
  const shader = save(
    'plane.wgsl',
    '@group(0) @binding(0) var<storage, read_write> y: array<f32>; @compute @workgroup_size(8, 4) fn main() { y[0] = 1; }',
  );
  const { file, check } = await jsonHere([
    'init',
    '--from',
    shader,
    '--signature',
    'x: f32[h, w] -> y: f32[h, w]',
  ]);
  expect(read(file)).toContain('workgroups: [Math.ceil(w / 8), Math.ceil(h / 4)]');
  expect(check).toContain("--against REFERENCE --signature 'x: f32[h, w]");
});

test.runIf(runsSlowTests)('a module that keeps its pipeline is given one device in each process', () => {
  const module = save(
    'own-host.mjs',
    `const USAGE = GPUBufferUsage.STORAGE; let first;
    export default ({ x }, { device }) => {
      first ??= device;
      device.createBuffer({ size: 4, usage: x.length === 2 && process.env.INVALID ? 0 : USAGE });
      return { y: x.map((value) => (first === device ? -value : 0)) };
    };`,
  );
  const args = ['check', CONTRACT, '--module', module, ...FEW, '--subgroup-size', '4,32'];
  expect(trefoil(args)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/the sanitizer, with subgroup size 32/),
  });
  expect(trefoil(args, { env: { INVALID: '1' } })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/invalid WebGPU call/),
  });
});

describe.runIf(hasNumpy)('a Python function', () => {
  const checking = (name, body, job = 'row-sum') =>
    trefoilHere([
      'check',
      job,
      '--python',
      save(name.split(':')[0], `import numpy as np\n${body}`) && name,
      ...ROWS,
    ]);

  test.each([
    ['takes an array under any name', 'a.PY', 'def total(matrix):\n  return matrix.sum(1)'],
    [
      'takes sizes and its output by name',
      'b.py:mine',
      'def other(): pass\ndef mine(sums, values, rows):\n  sums[:rows] = values.sum(1)',
    ],
    [
      'returns a dict',
      'c.py',
      'def _own(): pass\ndef port(**given):\n  return {"sums": given["values"].astype(float).sum(1)}',
    ],
  ])('that %s passes', async (_, name, body) =>
    expect(await checking(name, body)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/Ran on\n +NumPy/),
    }),
  );

  test.each([
    ['zeroes its input', 'def f(x):\n  x *= 0\n  return x.sum(1)', 1, /the input values was modified/],
    ['throws', 'def f(x):\n  return x[9]', 1, /the port threw: IndexError.*line 3 of d.py/],
    ['returns nothing', 'def f(x): pass', 1, /sums is missing/],
    ['does not parse', 'def f(x)', 1, /while it was loaded.*SyntaxError/],
    ['needs a missing package', 'import no_such_package', 3, /needs the Python package no_such_package/],
    [
      'is one of two',
      'def f(x): pass\ndef g(x): pass',
      2,
      /name its function, as FILE:FUNCTION; it has f, g/,
    ],
    [
      'wants what the job lacks',
      'def f(x, axis): pass',
      2,
      /takes axis, but the job has values, rows, columns, sums/,
    ],
  ])('that %s is told so', async (_, body, status, words) => {
    const result = await checking('d.py', body);
    expect([result.status, result.stdout + result.stderr]).toEqual([status, expect.stringMatching(words)]);
  });

  test('gets an array whose axis is an expression in its shape', async () => {
    save('gate.py', 'def gate(x):\n  return x[:, : x.shape[1] // 2] * x[:, x.shape[1] // 2 :]');
    const flags = ['--signature', 'x: f32[r, 2 * h] -> y: f32[r, h]', '--supports', 'r <= 2, h <= 2', ...FEW];
    expect(await jsonHere(['check', '--against', 'gate.py', '--python', 'gate.py', ...flags])).toMatchObject({
      verdict: 'pass',
    });
  });

  test('that takes no epsilon is told so', async () => {
    const body = 'def f(x, w, floor=1.0):\n  return x / np.sqrt((x * x).mean(1, keepdims=True) + floor) * w';
    expect((await checking('norm.py', body, 'rms-norm')).stdout).toContain('no parameter named epsilon');
  });

  test('may be the reference, in f64, of one in f16', async () => {
    save(
      'both.py',
      'import numpy as np\ndef wide(x):\n  assert x.dtype == np.float64\n  return np.abs(x)\ndef half(x):\n  assert x.dtype == np.float16\n  return np.abs(x)',
    );
    const args = [
      'check',
      '--against',
      'both.py:wide',
      '--signature',
      'x: f16[2, 3] -> y: f16[2, 3]',
      '--python',
      'both.py:half',
      ...FEW,
    ];
    expect(await jsonHere(args)).toMatchObject({
      verdict: 'pass',
      notes: expect.arrayContaining([expect.stringMatching(/estimated/)]),
    });
  });
});

test('a missing interpreter is named', () => {
  const { status, stderr } = trefoil(`check row-sum --python ${save('e.py', '')}`, {
    env: { PYTHON: 'no-such-python' },
  });
  expect([status, stderr]).toEqual([3, expect.stringMatching(/needs the interpreter no-such-python/)]);
});

describe.runIf(hasNvcc)('a bare CUDA kernel', () => {
  const KERNEL = `void elsewhere(); int main() { elsewhere(); } __constant__ float SIGN[1];
    template <typename T> __global__ void negate(const T* x, T* y, size_t n) { if (threadIdx.x < n) y[threadIdx.x] = SIGN[0] * x[threadIdx.x]; }`;
  const launch = save(
    'negate.launch.mjs',
    "export default ({ n }, { x, y }) => ({ kernel: 'negate<float>', grid: 1, block: 32, args: [x, y, n], symbols: { SIGN: Float32Array.of(-1) } });",
  );
  const checking = (source, env) =>
    trefoil(['check', CONTRACT, '--cuda', save('negate.cu', source), '--launch', launch, ...FEW], { env });

  test.runIf(runsSlowTests)('builds, and is not blamed where there is no GPU', () => {
    expect(checking(KERNEL, { CUDA_VISIBLE_DEVICES: '-1' })).toMatchObject({
      status: 3,
      stderr: expect.stringMatching(/found no CUDA driver or device/),
    });
  });

  test('that does not compile fails at its own line', () => {
    expect(checking(KERNEL.replace('SIGN[0]', 'SIGNS'))).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/negate.cu\(2\): error/),
    });
  });

  test.runIf(hasCuda)('passes, unless it writes past its output', () => {
    expect(checking(KERNEL)).toMatchObject({ status: 0 });
    expect(checking(KERNEL.replace('< n', '<= n'))).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/Invalid __global__|wrote outside y/),
    });
  });
});

test.each([
  ['check --module a.js', /give either a job or --against/],
  ['check sum --against a.js --signature x --module a.js', /give either a job or --against/],
  ['check --against a.js --module a.js', /--against is only for use with --signature/],
  ['check sum --cuda a.cu', /--cuda is only for use with --launch/],
  ['check sum --module a.js --atol 1', /--atol is only for use with --against/],
  ['check scan --type f16 --module a.js', /--type is not for scan/],
  ['check sum --type f16 --module a.js', /type is "f16"/],
  ['check missing.ts --module a.js', /missing.ts: there is no such file/],
  [`check ${save('empty.mjs', 'export default 1;')} --module a.js`, /must be a contract/],
])('%s is refused', (args, cause) => expectRefusal(args, cause));
