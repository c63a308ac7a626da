import * as primitives from '@trefoil/primitives';
import * as oracle from '@trefoil/primitives/oracle';

const PORTS = {
  scan: async ({ values }, on) => ({ result: await primitives.scan(values, on) }),
  sort: async ({ keys }, on) => ({ sortedKeys: await primitives.sort(keys, on) }),
  argsort: async ({ keys }, on) => ({ indices: await primitives.argsort(keys, on) }),
  sortByKey: ({ keys, values }, on) => primitives.sortByKey(keys, values, on),
  topK: ({ values, k }, on) => primitives.topK(values, k, on),
  quantiles: async ({ values, fractions }, on) => ({
    quantiles: await primitives.quantiles(values, fractions, on),
  }),
  gather: async ({ values, indices }, on) => ({ result: await primitives.gather(values, indices, on) }),
  runLengths: ({ keys }, on) => primitives.runLengths(keys, on),
};

const OPTIONS = {
  scan: [{}, { inclusive: false }, { op: 'min', inclusive: false }, { op: 'max' }],
  sort: [{}, { descending: true }],
  argsort: [{}, { descending: true }],
  sortByKey: [{}, { descending: true, valueType: 'f64' }],
};

/** Each function on each type, with a name such as "scan f32 min false". */
export const variants = Object.entries(PORTS).flatMap(([job, port]) =>
  primitives.KEY_TYPES.flatMap((type) =>
    (OPTIONS[job] ?? [{}]).map((options) => ({
      name: [job, type, ...Object.values(options)].join(' '),
      contractOf: (maxCount) =>
        ({ ...oracle })[`create${job[0].toUpperCase()}${job.slice(1)}Contract`](type, {
          ...options,
          maxCount,
        }),
      portOf: (on) => (input) => port(input, { ...options, ...on }),
    })),
  ),
);
