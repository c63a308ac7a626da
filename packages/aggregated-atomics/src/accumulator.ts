import type { FloatArray, NumericArray, Options } from '@trefoil/core';
import { refusal } from '@trefoil/core/internal';
import { histogram } from './index.js';
import { histogramJob } from './jobs.js';
import { hasWeights } from './names.js';
import type { Histogram, HistogramOptions, WeightedHistogram, WeightOptions } from './types.js';

/** A histogram of an array that comes in chunks. They must all have the same edges, so give `range` or the edges. */
export class HistogramAccumulator {
  /** In f64, since a bin may hold 2^32 values or more. Both are empty until the first chunk. */
  counts: Float64Array = new Float64Array();
  edges: FloatArray = new Float64Array();
  outside = 0;
  readonly #options: Options & HistogramOptions;

  constructor(options: Options & HistogramOptions) {
    // This refuses bad options now.
    histogramJob(new Float64Array(), options);
    if (hasWeights(options)) throw refusal('weights are given, but must come with each chunk');
    this.#options = { ...options };
  }

  /** Gives the chunk's own histogram. */
  add(values: NumericArray, options: Options & WeightOptions): Promise<WeightedHistogram>;
  add(values: NumericArray, options?: Options): Promise<Histogram<ArrayBuffer>>;
  async add(
    values: NumericArray,
    options: Options = {},
  ): Promise<Histogram<ArrayBuffer> | WeightedHistogram> {
    const own = await histogram(values, { ...this.#options, ...options });
    this.merge(own);
    return own;
  }

  merge({ counts, edges, outside }: Histogram | WeightedHistogram | HistogramAccumulator): void {
    if (edges.length === 0) return;
    if (this.edges.length === 0) [this.counts, this.edges] = [new Float64Array(counts.length), edges.slice()];
    if (edges.length !== this.edges.length || edges.some((edge, i) => edge !== this.edges[i]))
      throw refusal(
        "these values' edges differ from the earlier ones; give the edges as bins, or a range and one element type",
      );
    for (let bin = 0; bin < counts.length; bin++) this.counts[bin] += counts[bin];
    this.outside += outside;
  }
}
