// `reduce --axis` and `reduce --by`: one result for each part of an array that is in memory.
import type { AnyArray, Options } from '@trefoil/core';
import { refusal } from '@trefoil/core/internal';
import { argsort, gather, sortByKey } from '@trefoil/primitives';
import { quantiles } from '@trefoil/primitives/reference';
import { type PartOperation, reduceAxis, reduceSegments } from '@trefoil/reduction';
import type { Computation } from '../compute/compute.js';
import type { ComputeFlags } from '../compute/options.js';
import type { ColumnFlags } from '../files/data-file.js';
import { countNaN, isFloat, withoutNaN } from '../stream/numbers.js';

export interface ReduceFlags extends ComputeFlags, ColumnFlags {
  op: PartOperation | 'median';
  exact?: boolean;
  ddof?: number;
  axis?: number;
  by?: string;
  output?: string;
}

/** Each element's part, and where each part starts once they are grouped. */
export interface Grouping {
  parts: Uint32Array;
  offsets: Uint32Array;
}

type Reduction = Pick<Computation<AnyArray>, 'run' | 'createJudge'>;

export function groupingOf(parts: Uint32Array, partCount: number): Grouping {
  const offsets = new Uint32Array(partCount + 1);
  for (const part of parts) offsets[part + 1]++;
  for (let part = 0; part < partCount; part++) offsets[part + 1] += offsets[part];
  return { parts, offsets };
}

/** For the judge, with no backend's help. Gives the values, and the index that each had. */
function regrouped(values: AnyArray, { parts, offsets }: Grouping): [AnyArray, Uint32Array] {
  const [grouped, indices, next] = [values.slice(), new Uint32Array(values.length), offsets.slice()];
  for (const [i, part] of parts.entries()) [grouped[next[part]], indices[next[part]++]] = [values[i], i];
  return [grouped, indices];
}

function medians(values: AnyArray, grouping: Grouping, skipNaN?: boolean): Reduction {
  const { parts, offsets } = grouping;
  const partsOf = (grouped: AnyArray): AnyArray[] =>
    Array.from(offsets.subarray(1), (end, part) => {
      const own = grouped.subarray(offsets[part], end);
      return skipNaN && isFloat(own) && countNaN(own) < own.length ? withoutNaN(own) : own;
    });
  return {
    async run(where) {
      const byValue = await sortByKey(values, parts, where);
      const sorted = partsOf((await sortByKey(byValue.values, byValue.keys, where)).values);
      return Float64Array.from(sorted, (own) => {
        const middle = own.subarray((own.length - 1) >> 1, (own.length >> 1) + 1);
        return own.length === 0 || Number.isNaN(own.at(-1)) ? Number.NaN : quantiles(middle, [0.5])[0];
      });
    },
    async createJudge() {
      const { judgeQuantiles } = await import('@trefoil/primitives/oracle');
      const truth = partsOf(regrouped(values, grouping)[0]);
      return (results) =>
        truth
          .flatMap((own, i) => (own.length > 0 ? judgeQuantiles(own, [0.5], results.slice(i, i + 1)) : []))
          .slice(0, 1);
    },
  };
}

function settingsOf({ exact, ddof, skipNan }: ReduceFlags): {
  ddof?: number | undefined;
  skipNaN?: boolean | undefined;
} {
  if (exact) throw refusal('--exact is for a whole array, without --axis or --by');
  return { ddof, skipNaN: skipNan };
}

/** An index is that of the element in `values`. */
export function byGroup(values: AnyArray, grouping: Grouping, flags: ReduceFlags): Reduction {
  const [{ op }, settings, { parts, offsets }] = [flags, settingsOf(flags), grouping];
  if (op === 'median') return medians(values, grouping, settings.skipNaN);
  const isIndex = op.startsWith('arg');
  return {
    async run(where: Options) {
      const order = await argsort(parts, where);
      const results = await reduceSegments(await gather(values, order, where), offsets, {
        ...settings,
        ...where,
        op,
      });
      return isIndex ? (results as Uint32Array).map((index, part) => order[offsets[part] + index]) : results;
    },
    async createJudge() {
      const { judgeParts } = await import('@trefoil/reduction/oracle');
      const [grouped, indices] = regrouped(values, grouping);
      const inPart = (index: number, part: number): number =>
        indices.indexOf(index, offsets[part]) - offsets[part];
      return (results) =>
        judgeParts(
          op,
          { values: grouped, offsets },
          settings,
          isIndex ? (results as Uint32Array).map(inPart) : results,
        );
    },
  };
}

/** `axis` is in range, and not negative. */
export function alongAxis(values: AnyArray, shape: number[], axis: number, flags: ReduceFlags): Reduction {
  const [{ op }, settings] = [flags, settingsOf(flags)];
  if (op === 'median') {
    const [outer, inner] = [shape.slice(0, axis), shape.slice(axis + 1)].map((own) =>
      own.reduce((a, b) => a * b, 1),
    );
    const parts = new Uint32Array(values.length).map(
      (_, i) => Math.floor(i / inner / shape[axis]) * inner + (i % inner),
    );
    return medians(values, groupingOf(parts, outer * inner), settings.skipNaN);
  }
  return {
    run: (where) => reduceAxis(values, { ...settings, ...where, op, shape, axis }),
    async createJudge() {
      const { judgeParts } = await import('@trefoil/reduction/oracle');
      return (results) => judgeParts(op, { values, shape, axis }, settings, results);
    },
  };
}
