// One-call jobs at the sizes of the other suites' one-call rows, times any factor.
import { createHash } from 'node:crypto';
import { filter } from '@trefoil/aggregated-atomics';
import { createSolver, solve } from '@trefoil/conjugate-gradient';
import { gaussianBlur } from '@trefoil/convolution';
import { expectBlur } from '@trefoil/convolution/oracle';
import type { Options } from '@trefoil/core';
import { sort } from '@trefoil/primitives';
import { reduceAxis, sum } from '@trefoil/reduction';
import { type SegmentationTree, segmentImage } from '@trefoil/segmentation-tree';
import { halfKept } from '../aggregated-atomics/half-kept.js';
import {
  judgeIterate,
  judgeSolved,
  type Problem,
  poisson,
  varyingMesh,
} from '../conjugate-gradient/problems.js';
import { createImage, createJudge } from '../convolution/images.js';
import { signs, sumsOf } from '../group-by/layouts.js';
import { refuseWrong, remembering, verify } from '../measurement.js';
import { distinctKeys, judgeEqual, judgeSorted } from '../primitives/keys.js';
import { longFloats } from '../reduction/long-floats.js';
import { FEW_REGIONS, judgeRegions } from '../segmentation-tree/cuts.js';
import { photo } from '../segmentation-tree/images.js';

export interface Checked {
  /** A call of several parts is timed for one. */
  parts?: number;
  /** For a result whose contract is too slow at this size: the backends must give the same. */
  digest?: string;
}

export interface Case {
  size: string;
  elements: number;
  inputBytes: number;
  /** Gives a check of its result, which throws if that is wrong. */
  call(): Promise<() => Checked | undefined>;
}

/** Enough for the work before and after them to be the lesser part. */
const ITERATIONS = { wasm: 40, webgpu: 1500 };

function sideOf(base: number, factor: number): number {
  return Math.round(base * Math.sqrt(factor));
}

function sumCase(factor: number, options: Options): Case {
  const elements = Math.round(2 ** 24 * factor);
  const { values, expectSum } = longFloats('uniform', elements);
  const right = expectSum({ format: 'f64', depth: elements });
  return {
    size: `${elements.toLocaleString('en')} f32`,
    elements,
    inputBytes: values.byteLength,
    async call() {
      const result = await sum(values, options);
      return () => void verify('sum', right, result);
    },
  };
}

function filterCase(factor: number, options: Options): Case {
  const { values, conditions, judge } = halfKept(Math.round(2 ** 24 * factor));
  return {
    size: `${values.length.toLocaleString('en')} i32`,
    elements: values.length,
    inputBytes: values.byteLength,
    async call() {
      const kept = await filter(values, conditions, options);
      return () => void refuseWrong('filter', judge(kept));
    },
  };
}

function sortCase(factor: number, options: Options): Case {
  const keys = distinctKeys(Math.round(2 ** 23 * factor));
  return {
    size: `${keys.length.toLocaleString('en')} u32`,
    elements: keys.length,
    inputBytes: keys.byteLength,
    async call() {
      const sorted = await sort(keys, options);
      return () => void refuseWrong('sort', judgeSorted(keys)(sorted));
    },
  };
}

function rowSumsCase(factor: number, options: Options): Case {
  const shape = [Math.round(2 ** 18 * factor), 64];
  const values = signs(shape[0] * shape[1]);
  const judge = judgeEqual(sumsOf(values, { title: '', axis: 1, width: shape[1] }));
  return {
    size: `${shape[0].toLocaleString('en')} rows of ${shape[1]} f32`,
    elements: values.length,
    inputBytes: values.byteLength,
    async call() {
      const sums = await reduceAxis(values, { ...options, op: 'sum', shape, axis: 1 });
      return () => void refuseWrong('row sums', judge(sums));
    },
  };
}

function blurCase(factor: number, options: Options): Case {
  const [width, height, sigma] = [sideOf(3072, factor), sideOf(1536, factor), 2];
  const image = createImage({ type: 'f32', width, height, channels: 1, alpha: false });
  const judge = createJudge(image, 4 * sigma, (small) => expectBlur(small, { sigma }));
  return {
    size: `${width}×${height} f32`,
    elements: width * height,
    inputBytes: image.data.byteLength,
    async call() {
      const { data } = await gaussianBlur(image, { ...options, sigma });
      return () => void refuseWrong('blur', judge(data));
    },
  };
}

function bytesIn({ matrix, b }: Problem): number {
  return [matrix.rowOffsets, matrix.columns, matrix.values, b].reduce((all, own) => all + own.byteLength, 0);
}

function cgCase(factor: number, options: Options): Case {
  const backend = options.backend === 'webgpu' ? 'webgpu' : 'wasm';
  const side = sideOf(backend === 'webgpu' ? 1024 : 512, factor);
  const problem = poisson(side);
  const { matrix, b } = problem;
  // The set-up falls in the first call, which counts for memory and not for time.
  let solver: ReturnType<typeof createSolver> | undefined;
  return {
    size: `Poisson ${side}²`,
    elements: b.length,
    inputBytes: bytesIn(problem),
    async call() {
      solver ??= createSolver(matrix, options);
      const maxIterations = Math.max(4, Math.round(ITERATIONS[backend] * Math.min(factor, 1)));
      const { x, iterations } = await (await solver).solve(b, { maxIterations, keep: 'last' });
      return () => {
        // A whole solve would take minutes, so x need only beat the first iterate, which is side / 4 everywhere.
        refuseWrong('CG', judgeIterate(problem, x, new Float64Array(b.length).fill(side / 4)));
        return { parts: iterations };
      };
    },
  };
}

/** `finish` is timed with the tree, and gives a way to the arrays that the backends must agree on. */
function treeCase(
  factor: number,
  options: Options,
  finish: (tree: SegmentationTree) => () => Uint32Array[],
): Case {
  const image = photo(sideOf(1280, factor), sideOf(960, factor));
  return {
    size: `${image.width}×${image.height} RGB`,
    elements: image.width * image.height,
    inputBytes: image.data.byteLength,
    async call() {
      const results = finish(await segmentImage(image, options));
      return () => {
        const hash = createHash('sha1');
        for (const words of results()) hash.update(words);
        return { digest: hash.digest('hex') };
      };
    },
  };
}

/** Multigrid, whose iterations hardly grow with the size. */
function wholeSolveCase(factor: number, options: Options): Case {
  const problem = varyingMesh(sideOf(400, factor));
  const { matrix, b, name } = problem;
  const judge = remembering((x: Float64Array) => judgeSolved(problem, x));
  return {
    size: name,
    elements: b.length,
    inputBytes: bytesIn(problem),
    async call() {
      const { x } = await solve(matrix, b, { ...options, preconditioner: 'amg' });
      return () => void refuseWrong('solve', judge(x));
    },
  };
}

function segmentationCase(factor: number, options: Options): Case {
  return treeCase(factor, options, (tree) => () => tree.segmentCounts.map((_, level) => tree.parents(level)));
}

function cutCase(factor: number, options: Options): Case {
  return treeCase(factor, options, (tree) => {
    const cut = tree.cut(FEW_REGIONS);
    return () => {
      refuseWrong('cut', judgeRegions(tree.forest, cut, FEW_REGIONS.regions));
      return [cut.labels];
    };
  });
}

export const CASES = {
  sum: sumCase,
  filter: filterCase,
  sort: sortCase,
  'row sums': rowSumsCase,
  blur: blurCase,
  segmentation: segmentationCase,
  'segmentation with a cut': cutCase,
  'CG iteration': cgCase,
  'whole solve': wholeSolveCase,
};

export type JobName = keyof typeof CASES;
