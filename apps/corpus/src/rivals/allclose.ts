// One random input of a round size, beside the right answer. Integers must be equal, once what is free is put in order.
import { type Contract, createRandom } from '@trefoil/oracle';
import { tridiagonal } from './matrix.js';
import { type Arrays, areEqual, type Rival, type Trial } from './rival.js';

const RTOL = 1e-4;
const ATOL = 1e-5;
const COUNT = 2 ** 20;
const BUCKETS = 256;

/** A process judges one port, so every port gets the same draws. */
const random = createRandom(1);

function uniform(length: number): Float32Array {
  return new Float32Array(length).map(() => random.uniform());
}

function integers(reach: number): Int32Array {
  return new Int32Array(COUNT).map(() => random.below(2 * reach) - reach);
}

function keys(): Uint32Array {
  return new Uint32Array(COUNT).map(() => random.below(BUCKETS));
}

function closeIn(name: string): Trial['accepts'] {
  return (got, right) => {
    const truth = Array.from(right()[name]);
    const isClose = (value: number, i: number): boolean =>
      Math.abs(got[name][i] - value) <= ATOL + RTOL * Math.abs(value);
    return got[name].length === truth.length && truth.every(isClose);
  };
}

function equalIn(canonical: (output: Arrays) => ArrayLike<number>): Trial['accepts'] {
  return (got, right) => areEqual(canonical(got), canonical(right()));
}

function sortedBuckets({ offsets, indices }: Arrays): number[] {
  const sorted = Uint32Array.from(indices);
  for (let key = 0; key < BUCKETS; key++) sorted.subarray(offsets[key], offsets[key + 1]).sort();
  return [...Array.from(offsets), ...sorted];
}

/** Each segment is named after its first pixel. */
function renumbered(labels: ArrayLike<number>, area: number): Uint32Array {
  const firsts = new Map<number, number>();
  return Uint32Array.from(labels, (label, i) => {
    if (i % area === 0) firsts.clear();
    if (!firsts.has(label)) firsts.set(label, i);
    return firsts.get(label) as number;
  });
}

const OWN: Readonly<Record<string, Rival | undefined>> = {
  sum: () => ({ input: { values: uniform(COUNT) }, accepts: closeIn('sum') }),
  filter: () => ({
    input: { values: integers(1000), threshold: 0 },
    accepts: equalIn(({ kept }) => Int32Array.from(kept).sort()),
  }),
  bucketize: () => ({ input: { keys: keys(), bucketCount: BUCKETS }, accepts: equalIn(sortedBuckets) }),
  'bucket-max': () => ({
    input: { keys: keys(), values: integers(1_000_000), bucketCount: BUCKETS },
    accepts: equalIn(({ maxima }) => maxima),
  }),
  convolve: () => ({
    input: { image: uniform(512 * 512), taps: uniform(17), width: 512, height: 512 },
    accepts: closeIn('result'),
  }),
  cg: () => ({
    input: {
      ...tridiagonal(
        4096,
        () => 2 + random.uniform(),
        () => -random.uniform(),
      ),
      b: uniform(4096),
      tolerance: 1e-6,
      maxIterations: 1000,
    },
    accepts: closeIn('x'),
  }),
  segment: () => ({
    input: { pixels: new Uint8Array(3 * 256 * 256).map(() => random.below(256)), width: 256, height: 256 },
    accepts: equalIn(({ labels }) => renumbered(labels, 256 * 256)),
  }),
};

/** A job with no entry of its own gets its typical input at round sizes, with uniform floats. */
export function allcloseOf({
  name,
  typical,
  dimensions = {},
  signature,
}: Contract<object, object>): ReturnType<Rival> {
  if (OWN[name] || !typical || !signature)
    return OWN[name]?.() ?? { skipped: 'the job has no typical input' };
  const names = Object.keys(dimensions);
  const sizeOf = (own: string): number =>
    own === 'count' ? COUNT : names.length > 2 || own === 'bucketCount' ? 256 : 1024;
  const fields = Object.entries(typical(Object.fromEntries(names.map((own) => [own, sizeOf(own)])), 1));
  const input = Object.fromEntries(
    fields.map(([own, value]) => [own, value instanceof Float32Array ? uniform(value.length) : value]),
  );
  const checks = Object.entries(signature.outputs).map(([own, { type }]) =>
    type === 'f32' ? closeIn(own) : equalIn((output) => output[own]),
  );
  return { input, accepts: (got, right) => checks.every((accepts) => accepts(got, right)) };
}
