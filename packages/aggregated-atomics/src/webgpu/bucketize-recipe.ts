// A radix sort of the indices by key, lowest digit first. Up to 256 buckets take one pass, which moves no keys.
import { TrefoilError } from '@trefoil/core';
import {
  type BufferSpec,
  buffersOf,
  countingCollectives,
  linkShader,
  maxBindingBytes,
  type Recipe,
  type ShaderFile,
  type Step,
  spanOf,
  splitIntoChunks,
  workgroupGrid,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import type { BucketTask } from '../jobs.js';
import { chunkLength, forEach, NO_INDEX, reset, stridingGrid } from './steps.js';
import { type Shape, tuningFor } from './tuning.js';

const MASK_TEAM_SIZE = 16;
/** Each team has a counter for every digit in workgroup memory. */
const MAX_SUBGROUP_TEAMS = 8;
const MAX_DIGIT_BITS = 8;

/** The reported size of a subgroup only picks the quicker way. Both are right at any size. */
function rankingFor(device: GPUDevice): Shape & { teams: number; file: ShaderFile } {
  const { rankByBallots, rankByMasks } = tuningFor(device);
  const lanes = device.features.has('subgroups') ? (device.adapterInfo?.subgroupMinSize ?? 1) : 1;
  const teams = Math.ceil(rankByBallots.workgroupSize / lanes);
  if (teams <= MAX_SUBGROUP_TEAMS) return { ...rankByBallots, teams, file: wgsl.rankByBallots };
  return { ...rankByMasks, teams: rankByMasks.workgroupSize / MASK_TEAM_SIZE, file: wgsl.rankByMasks };
}

export async function bucketizeRecipe(
  device: GPUDevice,
  { count, bucketCount }: BucketTask,
): Promise<Recipe> {
  const inputs = buffersOf({ keys: count * 4 });
  const outputs = buffersOf({ offsets: (bucketCount + 1) * 4, indices: count * 4, badKey: 4 });
  const { offsets, badKey } = outputs;
  const steps = [reset(device, offsets, badKey, NO_INDEX)];
  if (count === 0) return { inputs, outputs, steps };

  const { workgroupSize, items, teams, file } = rankingFor(device);
  const keyBits = Math.max(1, Math.ceil(Math.log2(bucketCount)));
  const passCount = Math.ceil(keyBits / Math.min(MAX_DIGIT_BITS, Math.log2(workgroupSize)));
  const [digitBits, isOnlyPass] = [Math.ceil(keyBits / passCount), passCount === 1];
  const digitCountOf = (pass: number): number =>
    Math.min(2 ** digitBits, Math.ceil(bucketCount / 2 ** (pass * digitBits)));
  const chunks = splitIntoChunks(count, chunkLength(device, 4, workgroupSize * items));
  const tiles = chunks.map((chunk) => Math.ceil(chunk.count / (workgroupSize * items)));
  const tileCount = tiles.reduce((total, own) => total + own);

  const { tileCounts, grandTotal, ...scratch } = buffersOf({
    tileCounts: digitCountOf(0) * tileCount * 4,
    grandTotal: 4,
    digitStarts: (digitCountOf(0) + 1) * 4,
    sortedKeys: count * 4,
    otherKeys: count * 4,
    otherIndices: count * 4,
  });
  if (tileCounts.size > maxBindingBytes(device)) {
    throw new TrefoilError(
      'limit-exceeded',
      `a plan for ${count} keys needs a table of ${tileCounts.size} bytes, more than this device's maxStorageBufferBindingSize`,
    );
  }
  const digitStarts = isOnlyPass ? offsets : scratch.digitStarts;

  const shape = { WORKGROUP_SIZE: workgroupSize, ITEMS: items, DIGIT_BITS: digitBits };
  const collectives = [await countingCollectives(device, workgroupSize), shape];
  const counter = linkShader('bucketize: count', wgsl.countDigits, shape, {
    COPIES: tuningFor(device).digitCopies,
  });
  const scanner = linkShader('bucketize: scan', wgsl.scanRows, collectives);
  const carry = isOnlyPass ? wgsl.carryIndex : wgsl.carryPair;
  const scatterer = linkShader('bucketize: scatter', wgsl.scatter, file, carry, collectives, {
    TEAMS: teams,
  });
  const scanRows = (cells: BufferSpec, rowCount: number, rowLength: number, rowTotals: BufferSpec): Step => ({
    shader: scanner,
    parameters: { rowCount, rowLength },
    bindings: { cells, rowTotals },
    workgroups: stridingGrid(device, rowCount),
  });

  // The first pass makes up its indices, and does not read that binding.
  let from = { keys: inputs.keys, indices: inputs.keys };
  for (let pass = 0; pass < passCount; pass++) {
    // Two pairs of buffers take turns, so that the last pass writes the caller's `indices`.
    const to =
      (passCount - pass) % 2 === 1
        ? { keys: scratch.sortedKeys, indices: outputs.indices }
        : { keys: scratch.otherKeys, indices: scratch.otherIndices };
    const digits = { tileCount, bucketCount, digitShift: pass * digitBits, digitCount: digitCountOf(pass) };
    const parts = chunks.map((chunk, i) => ({
      parameters: {
        ...digits,
        count: chunk,
        firstIndex: chunk.start,
        firstTile: i * tiles[0],
        ownTiles: tiles[i],
      },
      keys: spanOf(from.keys, chunk),
      indices: spanOf(from.indices, chunk),
      workgroups: workgroupGrid(device, tiles[i]),
    }));
    for (const { parameters, keys, workgroups } of parts)
      steps.push({ shader: counter, parameters, bindings: { keys, tileCounts, badKey }, workgroups });
    steps.push(
      scanRows(tileCounts, digits.digitCount, tileCount, digitStarts),
      scanRows(digitStarts, 1, digits.digitCount + 1, grandTotal),
    );
    for (const { parameters, keys, indices, workgroups } of parts) {
      for (const window of splitIntoChunks(count, chunkLength(device, 4))) {
        const pairs = !isOnlyPass && { sortedKeys: spanOf(to.keys, window), indices };
        steps.push({
          shader: scatterer,
          parameters: { ...parameters, windowStart: window.start, windowLength: window.count },
          bindings: {
            keys,
            tileStarts: tileCounts,
            digitStarts,
            sortedIndices: spanOf(to.indices, window),
            ...pairs,
          },
          workgroups,
        });
      }
    }
    from = to;
  }

  for (const chunk of isOnlyPass ? [] : chunks) {
    const bindings = { keys: spanOf(scratch.sortedKeys, chunk), offsets };
    steps.push(
      forEach(
        device,
        'bucketize: offsets',
        wgsl.findOffsets,
        { length: bucketCount + 1, keyCount: chunk },
        bindings,
      ),
    );
  }
  return { inputs, outputs, steps };
}
