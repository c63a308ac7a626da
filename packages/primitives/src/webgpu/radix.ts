// A stable radix sort, lowest digit first. Each pass counts every tile's digits, scans the counts, and scatters.
import {
  type BufferSpec,
  buffersOf,
  checkBindingSize,
  chunkLength,
  countingCollectives,
  linkShader,
  type ShaderFile,
  type ShaderPart,
  type Step,
  spanOf,
  splitIntoChunks,
  stridingGrid,
  workgroupGrid,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { type Tile, tuningFor } from './tuning.js';

export interface RadixSort {
  count: number;
  keyBits: number;
  /** Has the names of sort-keys.wgsl. */
  keyFile: ShaderPart;
  /** For keys that must lie below a limit: that limit, and where `keyFile` reports one that does not. */
  keyLimit?: number;
  badKey?: BufferSpec;
  keys: BufferSpec;
  /** Left out if they are not wanted. */
  sortedKeys?: BufferSpec;
  /** Of one or two words each, or else the keys' indices. */
  values?: BufferSpec | 'indices';
  sortedValues?: BufferSpec;
  /** Gets where each digit of the last pass starts, and then the count. */
  digitStarts?: BufferSpec;
}

const MASK_TEAM_SIZE = 16;
/** Each team has a counter for every digit in workgroup memory. A workgroup this small has room for them anyway. */
const LEAST_TEAM_SIZE = 32;
const MAX_DIGIT_BITS = 8;

/** The reported size of a subgroup only picks the quicker way. Both are right at any size. */
function rankingFor(device: GPUDevice, movesValues = false): Tile & { teams: number; file: ShaderFile } {
  const { keys, pairs, rankByMasks } = tuningFor(device);
  const rankByBallots = movesValues ? pairs : keys;
  const lanes = device.features.has('subgroups') ? (device.adapterInfo?.subgroupMinSize ?? 1) : 1;
  const teams = Math.ceil(rankByBallots.workgroupSize / lanes);
  if (teams <= Math.max(8, rankByBallots.workgroupSize / LEAST_TEAM_SIZE))
    return { ...rankByBallots, teams, file: wgsl.rankByBallots };
  return { ...rankByMasks, teams: rankByMasks.workgroupSize / MASK_TEAM_SIZE, file: wgsl.rankByMasks };
}

export function radixPassesOf(device: GPUDevice, keyBits: number): number {
  return Math.ceil(keyBits / Math.min(MAX_DIGIT_BITS, Math.log2(rankingFor(device).workgroupSize)));
}

/** The buffer that each pass writes. The last writes `last`, and those before take turns with a spare one. */
function destinationsOf(
  passCount: number,
  last: BufferSpec | undefined,
  like: BufferSpec,
): (BufferSpec | undefined)[] {
  const [spare, other] = [0, 1].map(() => ({ label: `${like.label} between passes`, size: like.size }));
  return Array.from({ length: passCount }, (_, pass) => {
    if (pass === passCount - 1) return last;
    return (passCount - pass) % 2 === 0 ? spare : (last ?? other);
  });
}

function valueCarrierOf(values: RadixSort['values'], valueBytes: number): ShaderPart {
  if (!values) return wgsl.carryNoValues;
  if (values === 'indices') return wgsl.carryIndices;
  const [type, words] = valueBytes === 8 ? ['vec2u', 'xy'] : ['u32', 'y'];
  const payload = `alias Payload = ${type}; fn payloadOf(words: vec2u) -> Payload { return words.${words}; }`;
  return [wgsl.carryValues, payload, { HAS_WIDE_VALUES: valueBytes === 8 }];
}

export async function radixSortSteps(device: GPUDevice, label: string, sort: RadixSort): Promise<Step[]> {
  const { count, keyBits, keyFile, keyLimit = 2 ** keyBits, badKey, sortedValues } = sort;
  if (count === 0) return [];
  const { workgroupSize, items, teams, file } = rankingFor(device, Boolean(sort.sortedKeys && sortedValues));
  const passCount = radixPassesOf(device, keyBits);
  const digitBits = Math.ceil(keyBits / passCount);
  const digitCountOf = (pass: number): number =>
    Math.min(2 ** digitBits, Math.ceil(keyLimit / 2 ** (pass * digitBits)));
  const [keyBytes, valueBytes] = [sort.keys.size / count, (sortedValues?.size ?? 0) / count];
  const widest = Math.max(keyBytes, valueBytes);
  const chunks = splitIntoChunks(count, chunkLength(device, widest, workgroupSize * items));
  const windows = splitIntoChunks(count, chunkLength(device, widest));
  const tiles = chunks.map((chunk) => Math.ceil(chunk.count / (workgroupSize * items)));
  const tileCount = tiles.reduce((total, own) => total + own);

  const rangeTiles = Math.ceil(
    tiles[0] / Math.min(stridingGrid(device, tiles[0])[0], tuningFor(device).countingGroups),
  );
  const ranges = tiles.map((own) => Math.ceil(own / rangeTiles));
  const rangeCount = ranges.reduce((total, own) => total + own);

  const { tileStarts, rangeCounts, grandTotal, ownStarts } = buffersOf({
    tileStarts: digitCountOf(0) * tileCount * 4,
    rangeCounts: digitCountOf(0) * rangeCount * 4,
    grandTotal: 4,
    ownStarts: (digitCountOf(0) + 1) * 4,
  });
  checkBindingSize(device, `the table of a sort of ${count} keys`, tileStarts.size);
  const { digitStarts = ownStarts } = sort;

  const shape = { WORKGROUP_SIZE: workgroupSize, ITEMS: items, DIGIT_BITS: digitBits };
  const collectives = [await countingCollectives(device, workgroupSize), shape];
  const counter = linkShader(`${label}: count`, wgsl.countDigits, keyFile, shape, {
    COPIES: tuningFor(device).digitCopies,
  });
  const scanner = linkShader('radix sort: scan', wgsl.scanRows, collectives, { ITEMS: 2 });
  const scanRows = (cells: BufferSpec, rowCount: number, rowLength: number, rowTotals: BufferSpec): Step => ({
    shader: scanner,
    parameters: { rowCount, rowLength },
    bindings: { cells, rowTotals },
    workgroups: stridingGrid(device, rowCount),
  });

  const keysAfter = destinationsOf(passCount, sort.sortedKeys, sort.keys);
  const valuesAfter = sortedValues ? destinationsOf(passCount, sortedValues, sortedValues) : [];
  const steps: Step[] = [];
  for (let pass = 0; pass < passCount; pass++) {
    const [keys, values] = [keysAfter[pass - 1] ?? sort.keys, valuesAfter[pass - 1] ?? sort.values];
    const [toKeys, toValues] = [keysAfter[pass], valuesAfter[pass]];
    const carries = [
      toKeys ? wgsl.carryKeys : 'fn carryKeys(tile: u32, rank: u32) {}',
      valueCarrierOf(values, valueBytes),
    ];
    const scatterer = linkShader(`${label}: scatter`, wgsl.scatter, file, keyFile, carries, collectives, {
      TEAMS: teams,
      GUESSES: file === wgsl.rankByBallots,
    });
    const digits = {
      rangeCount,
      rangeTiles,
      keyLimit: badKey ? keyLimit : 0,
      digitShift: pass * digitBits,
      digitCount: digitCountOf(pass),
    };
    const parts = chunks.map((chunk, i) => ({
      parameters: {
        ...digits,
        count: chunk,
        firstIndex: chunk.start,
        firstTile: i * tiles[0],
        firstRange: i * ranges[0],
      },
      sources: {
        keys: spanOf(keys, chunk, keyBytes),
        values: typeof values === 'object' && spanOf(values, chunk, valueBytes),
      },
      workgroups: workgroupGrid(device, tiles[i]),
    }));

    for (const [i, { parameters, sources }] of parts.entries())
      steps.push({
        shader: counter,
        parameters,
        bindings: { keys: sources.keys, tileStarts, rangeCounts, badKey },
        workgroups: [ranges[i]],
      });
    steps.push(
      scanRows(rangeCounts, digits.digitCount, rangeCount, digitStarts),
      scanRows(digitStarts, 1, digits.digitCount + 1, grandTotal),
    );
    for (const { parameters, sources, workgroups } of parts) {
      for (const window of windows) {
        const targets = {
          sortedKeys: toKeys && spanOf(toKeys, window, keyBytes),
          sortedValues: toValues && spanOf(toValues, window, valueBytes),
        };
        steps.push({
          shader: scatterer,
          parameters: { ...parameters, windowStart: window.start, windowLength: window.count },
          bindings: { ...sources, ...targets, tileStarts, rangeStarts: rangeCounts, digitStarts },
          workgroups,
        });
      }
    }
  }
  return steps;
}
