// The steps of a scan, whatever it combines and writes: see shaders/ranges.wgsl.
import {
  buffersOf,
  type Chunk,
  chunkLength,
  linkShader,
  quickCollectives,
  type ShaderPart,
  type Step,
  splitIntoChunks,
  stridingGrid,
  stridingSize,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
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

export async function scanSteps(device: GPUDevice, label: string, scan: Scan): Promise<Step[]> {
  const { count, job, inputsOf, outputsOf, scatteredLength } = scan;
  const [size, { items }, most] = [
    stridingSize(device),
    tuningFor(device),
    chunkLength(device, scan.elementBytes),
  ];
  const parts = [job, await quickCollectives(device, size), { ITEMS: items }];
  const totaller = linkShader(`${label}: total`, wgsl.totalRanges, parts);
  const scanner = linkShader(`${label}: scan`, wgsl.scanRanges, parts);

  // Even no elements have a range, for `finish`.
  const chunks = count > 0 ? splitIntoChunks(count, most) : [{ start: 0, count }];
  const tiles = Math.max(1, Math.ceil(chunks[0].count / (size * items)));
  const rangeLength = size * items * Math.ceil(tiles / stridingGrid(device, tiles)[0]);
  const rangesOf = (chunk: Chunk): number => Math.max(1, Math.ceil(chunk.count / rangeLength));
  const rangeCount = chunks.reduce((total, chunk) => total + rangesOf(chunk), 0);
  const { totals } = buffersOf({ totals: 8 * rangeCount });

  return chunks.flatMap((chunk, i): Step[] => {
    const place = { count: chunk, firstIndex: chunk.start, firstRange: i * rangesOf(chunks[0]) };
    const parameters = { ...place, rangeLength, rangeCount, wholeCount: { start: 0, count } };
    const [bindings, workgroups] = [{ totals, ...inputsOf(chunk) }, [rangesOf(chunk)] as const];
    const windows = scatteredLength === undefined ? [chunk] : splitIntoChunks(scatteredLength, most);
    return [
      { shader: totaller, parameters, bindings, workgroups },
      ...windows.map((window) => ({
        shader: scanner,
        parameters: { ...parameters, windowStart: window.start, windowLength: window.count },
        bindings: { ...bindings, ...outputsOf(chunk, window) },
        workgroups,
      })),
    ];
  });
}
