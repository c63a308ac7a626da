// The steps of a scan, whatever it combines and writes: see shaders/ranges.wgsl.
import {
  buffersOf,
  type Chunk,
  chunkLength,
  fill,
  forEach,
  linkShader,
  quickCollectives,
  type ShaderPart,
  type Step,
  splitIntoChunks,
  stridingGrid,
  stridingSize,
  votesFor,
  workgroupGrid,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { lookBackFor } from './look-back.js';
import { tuningFor } from './tuning.js';

export interface Scan {
  count: number;
  /** Of the widest array that is bound. */
  elementBytes: number;
  /** Defines `Value`, `IDENTITY` and `combine`, and `valueAt`, `emit` and `finish`. */
  job: ShaderPart;
  /** What `valueAt` reads. */
  inputsOf(chunk: Chunk): Step['bindings'];
  /** What `emit` and `finish` write besides. */
  outputsOf(chunk: Chunk, window: Chunk): Step['bindings'];
  /** Of an output in which an element may write anywhere. */
  scatteredLength?: number;
}

/** Even no elements have a chunk, for `finish`. */
function chunksOf(count: number, most: number): Chunk[] {
  return count > 0 ? splitIntoChunks(count, most) : [{ start: 0, count }];
}

/** The step that scans a chunk, once for each window that it may write to. */
function forEachWindow(device: GPUDevice, scan: Scan, chunk: Chunk, step: Step): Step[] {
  const { scatteredLength, elementBytes, count } = scan;
  const windows =
    scatteredLength === undefined
      ? [chunk]
      : splitIntoChunks(scatteredLength, chunkLength(device, elementBytes));
  return windows.map((window) => ({
    ...step,
    parameters: {
      ...step.parameters,
      wholeCount: { start: 0, count },
      windowStart: window.start,
      windowLength: window.count,
    },
    bindings: { ...step.bindings, ...scan.outputsOf(chunk, window) },
  }));
}

/** It reads the input twice, and combines in the same order on every run. */
export async function scanInRanges(device: GPUDevice, label: string, scan: Scan): Promise<Step[]> {
  const [size, { items }] = [stridingSize(device), tuningFor(device)];
  const parts = [scan.job, await quickCollectives(device, size), { ITEMS: items }];
  const totaller = linkShader(`${label}: total`, wgsl.totalRanges, parts);
  const scanner = linkShader(`${label}: scan`, wgsl.scanRanges, parts);

  const chunks = chunksOf(scan.count, chunkLength(device, scan.elementBytes));
  const tiles = Math.max(1, Math.ceil(chunks[0].count / (size * items)));
  const rangeLength = size * items * Math.ceil(tiles / stridingGrid(device, tiles)[0]);
  const rangesOf = (chunk: Chunk): number => Math.max(1, Math.ceil(chunk.count / rangeLength));
  const rangeCount = chunks.reduce((total, chunk) => total + rangesOf(chunk), 0);
  const { totals } = buffersOf({ totals: 8 * rangeCount });

  return chunks.flatMap((chunk, i): Step[] => {
    const place = { count: chunk, firstIndex: chunk.start, firstRange: i * rangesOf(chunks[0]) };
    const totalling: Step = {
      shader: totaller,
      parameters: { ...place, rangeLength, rangeCount },
      bindings: { totals, ...scan.inputsOf(chunk) },
      workgroups: [rangesOf(chunk)],
    };
    return [totalling, ...forEachWindow(device, scan, chunk, { ...totalling, shader: scanner })];
  });
}

/** For a `Value` that is a u32. It reads the input once. */
export async function scanOnce(device: GPUDevice, label: string, scan: Scan): Promise<Step[]> {
  const { workgroupSize, items } = tuningFor(device).lookBack;
  const chunks = chunksOf(scan.count, chunkLength(device, scan.elementBytes, workgroupSize * items));
  const tilesOf = ({ count }: Chunk): number => Math.max(1, Math.ceil(count / (workgroupSize * items)));
  const { part, tileStates } = lookBackFor(device, tilesOf(chunks[0]));
  const collectives = [await quickCollectives(device, workgroupSize), votesFor(device)];
  const shader = linkShader(`${label}: scan`, wgsl.scanOnce, scan.job, part, collectives, { ITEMS: items });
  const { totals } = buffersOf({ totals: new Uint32Array(chunks.length + 1) });
  const clear = forEach(device, 'fill', fill, { length: tileStates.size / 4 }, { words: tileStates });

  return chunks.flatMap((chunk, i) => [
    clear,
    ...forEachWindow(device, scan, chunk, {
      shader,
      parameters: { count: chunk, firstIndex: chunk.start, firstRange: i, rangeCount: chunks.length },
      bindings: { totals, tileStates, ...scan.inputsOf(chunk) },
      workgroups: workgroupGrid(device, tilesOf(chunk)),
    }),
  ]);
}
