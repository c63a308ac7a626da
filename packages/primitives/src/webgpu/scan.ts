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

/** A binding can start at any multiple of so many words. */
export const ALIGNED_WORDS = 64;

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
  /** Where `combine` takes longer than a load, each invocation adds neighbours, which needs a third as many. */
  isSlow?: boolean;
  /** A second form of `job`, with the names of shaders/scan-quads.wgsl. */
  quadJob?: ShaderPart;
}

/** `scanTile` for a job with `valueAt`, `emit` and `startOf`. Each invocation has `rows` runs of neighbours. */
export function tileScan(run: number, rows = 1): ShaderPart {
  return [wgsl.runs, { RUN: run, ROWS: rows }];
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
  const scanner = linkShader(
    `${label}: scan`,
    wgsl.scanRanges,
    parts,
    scan.isSlow ? tileScan(items) : tileScan(1, items),
  );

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

/** Only what is bound in whole quads can be read so. The rest is a chunk of its own, which must start aligned. */
function withTail(chunks: Chunk[]): Chunk[] {
  const { start, count } = chunks[chunks.length - 1];
  const whole = count - (count % ALIGNED_WORDS);
  if (count % 4 === 0 || whole === 0) return chunks;
  return [...chunks.slice(0, -1), { start, count: whole }, { start: start + whole, count: count - whole }];
}

/** For a `Value` that is a u32. It reads the input once. */
export async function scanOnce(device: GPUDevice, label: string, scan: Scan): Promise<Step[]> {
  const { workgroupSize, items } = tuningFor(device).lookBack;
  const plain = chunksOf(scan.count, chunkLength(device, scan.elementBytes, workgroupSize * items));
  const chunks = scan.quadJob ? withTail(plain) : plain;
  const runOf = ({ count }: Chunk): number => (scan.quadJob && count % 4 === 0 ? 4 : 1);
  const tilesOf = (chunk: Chunk): number =>
    Math.max(1, Math.ceil(chunk.count / (workgroupSize * items * runOf(chunk))));
  const { part, tileStates } = lookBackFor(device, Math.max(...chunks.map(tilesOf)), false);
  const common = [wgsl.scanOnce, part, await quickCollectives(device, workgroupSize), votesFor(device)];
  const { totals } = buffersOf({ totals: new Uint32Array(chunks.length + 1) });
  const clear = forEach(device, 'fill', fill, { length: tileStates.size / 4 }, { words: tileStates });

  return chunks.flatMap((chunk, i) => {
    const job = (runOf(chunk) === 4 && scan.quadJob) || [scan.job, wgsl.runs];
    const step: Step = {
      shader: linkShader(`${label}: scan`, common, job, { ROWS: items, RUN: runOf(chunk) }),
      parameters: { count: chunk, firstIndex: chunk.start, firstRange: i, rangeCount: chunks.length },
      bindings: { totals, tileStates, ...scan.inputsOf(chunk) },
      workgroups: workgroupGrid(device, tilesOf(chunk)),
    };
    return [clear, ...forEachWindow(device, scan, chunk, step)];
  });
}
