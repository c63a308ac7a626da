// A radix sort of the indices by key, lowest digit first. Up to 256 buckets take one pass, which moves no keys.
import { TrefoilError } from '@trefoil/core';
import {
  constants,
  countingCollectives,
  maxBindingBytes,
  type Recipe,
  type Step,
  workgroupGrid,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import type { BucketTask } from '../jobs.js';
import { type Chunk, chunkLength, spanOf, splitIntoChunks } from './chunks.js';
import { forEach, NO_INDEX, reset, shaderOf, stridingGrid } from './steps.js';
import { type Shape, tuningFor } from './tuning.js';

const MASK_TEAM_SIZE = 16;
/** Each team has a counter for every digit in workgroup memory. */
const MAX_SUBGROUP_TEAMS = 8;
const MAX_DIGIT_BITS = 8;

interface Ranking extends Shape {
  teams: number;
  source: string;
}

interface Sort extends BucketTask {
  /** The opening of the shaders that scan. */
  collectives: string;
  ranking: Ranking;
  passCount: number;
  digitBits: number;
  chunks: (Chunk & { firstTile: number; tileCount: number })[];
  tileCount: number;
}

/** The reported size of a subgroup only picks the quicker way. Both are right at any size. */
function rankingFor(device: GPUDevice): Ranking {
  const { rankByBallots, rankByMasks } = tuningFor(device);
  const lanes = device.features.has('subgroups') ? (device.adapterInfo?.subgroupMinSize ?? 1) : 1;
  const teams = Math.ceil(rankByBallots.workgroupSize / lanes);
  if (teams <= MAX_SUBGROUP_TEAMS) return { ...rankByBallots, teams, source: wgsl.rankByBallots };
  return { ...rankByMasks, teams: rankByMasks.workgroupSize / MASK_TEAM_SIZE, source: wgsl.rankByMasks };
}

async function sortOf(device: GPUDevice, { count, bucketCount }: BucketTask): Promise<Sort> {
  const ranking = rankingFor(device);
  const keyBits = Math.max(1, Math.ceil(Math.log2(bucketCount)));
  const passCount = Math.ceil(keyBits / Math.min(MAX_DIGIT_BITS, Math.log2(ranking.workgroupSize)));
  const tileLength = ranking.workgroupSize * ranking.items;
  let tileCount = 0;
  const chunks = splitIntoChunks(count, chunkLength(device, 4, tileLength)).map((chunk) => {
    const firstTile = tileCount;
    tileCount += Math.ceil(chunk.count / tileLength);
    return { ...chunk, firstTile, tileCount: tileCount - firstTile };
  });
  const collectives = await countingCollectives(device, ranking.workgroupSize);
  const digitBits = Math.ceil(keyBits / passCount);
  return { count, bucketCount, collectives, ranking, passCount, digitBits, chunks, tileCount };
}

function digitCountOf({ bucketCount, digitBits }: Sort, pass: number): number {
  return Math.min(2 ** digitBits, Math.ceil(bucketCount / 2 ** (pass * digitBits)));
}

/** Two pairs of buffers take turns, so that the last pass writes the caller's `indices`. */
function outputsOf({ passCount }: Sort, pass: number): { keys: string; indices: string } {
  return (passCount - pass) % 2 === 1
    ? { keys: 'sortedKeys', indices: 'indices' }
    : { keys: 'otherKeys', indices: 'otherIndices' };
}

function passSteps(device: GPUDevice, sort: Sort, pass: number): Step[] {
  const { ranking, digitBits, chunks, tileCount } = sort;
  const isOnly = sort.passCount === 1;
  const digitCount = digitCountOf(sort, pass);
  // The first pass makes up its indices, and does not read that binding.
  const from = pass === 0 ? { keys: 'keys', indices: 'keys' } : outputsOf(sort, pass - 1);
  const to = outputsOf(sort, pass);
  const digitStarts = isOnly ? 'offsets' : 'digitStarts';

  const digits = constants({ ITEMS: ranking.items, DIGIT_BITS: digitBits }) + wgsl.digits;
  const counting = constants({
    WORKGROUP_SIZE: ranking.workgroupSize,
    COPIES: tuningFor(device).digitCopies,
  });
  const counter = shaderOf('bucketize: count', counting, digits, wgsl.countDigits);
  const scatterer = shaderOf(
    'bucketize: scatter',
    sort.collectives,
    constants({ TEAMS: ranking.teams }),
    digits,
    ranking.source,
    isOnly ? wgsl.carryIndex : wgsl.carryPair,
    wgsl.scatter,
  );
  const scanner = shaderOf(
    'bucketize: scan',
    sort.collectives,
    constants({ ITEMS: ranking.items }),
    wgsl.scanRows,
  );
  const scanRows = (cells: string, rows: number, rowLength: number, totals: string): Step => ({
    shader: scanner,
    parameters: [rows, rowLength],
    bindings: [{ name: cells }, { name: totals }],
    workgroups: stridingGrid(device, rows),
  });
  const parametersOf = ({ count, start, firstTile }: Sort['chunks'][number]): number[] => [
    ...[count, start, firstTile, tileCount],
    ...[sort.bucketCount, pass * digitBits, digitCount],
  ];

  return [
    ...chunks.map((chunk) => ({
      shader: counter,
      parameters: parametersOf(chunk),
      bindings: [spanOf(from.keys, chunk), { name: 'tileCounts' }, { name: 'badKey' }],
      workgroups: workgroupGrid(device, chunk.tileCount),
    })),
    scanRows('tileCounts', digitCount, tileCount, digitStarts),
    scanRows(digitStarts, 1, digitCount + 1, 'grandTotal'),
    ...chunks.flatMap((chunk) =>
      splitIntoChunks(sort.count, chunkLength(device, 4)).map((window) => ({
        shader: scatterer,
        parameters: [...parametersOf(chunk), window.start, window.count],
        bindings: [
          spanOf(from.keys, chunk),
          { name: 'tileCounts' },
          { name: digitStarts },
          spanOf(to.indices, window),
          ...(isOnly ? [] : [spanOf(to.keys, window), spanOf(from.indices, chunk)]),
        ],
        workgroups: workgroupGrid(device, chunk.tileCount),
      })),
    ),
  ];
}

export async function bucketizeRecipe(device: GPUDevice, task: BucketTask): Promise<Recipe> {
  const { count, bucketCount } = task;
  const buffers = {
    inputs: { keys: count * 4 },
    outputs: { offsets: (bucketCount + 1) * 4, indices: count * 4, badKey: 4 },
  };
  const clear = reset(device, 'offsets', bucketCount + 1, 'badKey', NO_INDEX);
  if (count === 0) return { ...buffers, scratch: {}, steps: [clear] };

  const sort = await sortOf(device, task);
  const digitCount = digitCountOf(sort, 0);
  const scratch = { tileCounts: digitCount * sort.tileCount * 4, grandTotal: 4 };
  if (scratch.tileCounts > maxBindingBytes(device)) {
    throw new TrefoilError(
      'limit-exceeded',
      `a plan for ${count} keys needs a table of ${scratch.tileCounts} bytes, more than this device's maxStorageBufferBindingSize`,
    );
  }
  const steps = [
    clear,
    ...Array.from({ length: sort.passCount }, (_, pass) => passSteps(device, sort, pass)).flat(),
  ];
  if (sort.passCount === 1) return { ...buffers, scratch, steps };

  const findOffsets = (chunk: Chunk): Step =>
    forEach(
      device,
      'bucketize: offsets',
      wgsl.findOffsets,
      [bucketCount + 1, chunk.count],
      [spanOf('sortedKeys', chunk), 'offsets'],
    );
  const [sortedKeys, otherKeys, otherIndices] = [count * 4, count * 4, count * 4];
  return {
    ...buffers,
    scratch: { ...scratch, digitStarts: (digitCount + 1) * 4, sortedKeys, otherKeys, otherIndices },
    steps: [...steps, ...sort.chunks.map(findOffsets)],
  };
}
