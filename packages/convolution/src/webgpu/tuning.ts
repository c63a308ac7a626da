import { fitWorkgroup, hasSubgroupIds, isSoftwareDevice } from '@trefoil/runtime-webgpu/internal';
import type { Axes } from '../axis.js';
import { additionsInGroups } from './groups.js';

type ByChannels = readonly [number, number, number, number];

export interface Tuning {
  /** The narrowest tile in workgroup memory, and how many quads it holds in all. */
  tileQuads: number;
  tileSize: number;
  rowsPerInvocation: ByChannels;
  /** More channels spread the taps over more quads, which a longer run can share. */
  quadsPerRun: ByChannels;
  /** Shuffles are used if the margins take no more than this share of a subgroup. */
  shuffleMarginShare: number;
  /** An invocation's rows then. More rows repeat fewer loads, but their registers leave room for fewer workgroups. */
  shuffleRows: number;
  /** Stacked in a workgroup, so that they share a first-level cache. */
  shuffleSubgroups: number;
  /** Of the separate passes. */
  workgroupSize: number;
}

/** Swept on an H100. Shuffles gain 10% at radius 8 on a large image, and lose from radius 16 on. */
const HARDWARE: Tuning = {
  tileQuads: 64,
  tileSize: 1024,
  rowsPerInvocation: [4, 4, 8, 8],
  quadsPerRun: [1, 1, 3, 3],
  shuffleMarginShare: 1 / 8,
  shuffleRows: 8,
  shuffleSubgroups: 4,
  workgroupSize: 128,
};

/** SwiftShader's time to compile grows with the unrolled code and with the workgroup memory that it must zero. */
const SOFTWARE: Tuning = {
  tileQuads: 32,
  tileSize: 64,
  rowsPerInvocation: [2, 2, 2, 2],
  quadsPerRun: [1, 1, 1, 1],
  shuffleMarginShare: 1 / 2,
  shuffleRows: 4,
  shuffleSubgroups: 2,
  workgroupSize: 32,
};

/** With more taps along y, the shuffle kernel's many rows no longer fit in registers. */
const MAX_SHUFFLE_TAPS = 17;

/** Beyond this many taps on an axis the unrolled shader is slow to compile, and a tile is mostly margin. */
const MAX_FUSED_TAPS = 65;

/** How much of a host image, or of the sums between separate passes, is on the device at once. */
export const BAND_BYTES: number = 64 * 2 ** 20;

export function tuningFor(device: GPUDevice): Tuning {
  return isSoftwareDevice(device) ? SOFTWARE : HARDWARE;
}

export interface Tile {
  /** Whether sums are shared by shuffles, and not through workgroup memory. */
  shuffles: boolean;
  quads: number;
  rows: number;
  /** The quads before the first that has a result, and how many have one. */
  marginQuads: number;
  resultQuads: number;
  rowsPerInvocation: number;
  quadsPerRun: number;
}

/** A pipeline may still run with another size, which costs the shuffle kernel its speed and nothing else. */
async function likelySubgroupSize(device: GPUDevice): Promise<number | undefined> {
  const { subgroupMinSize, subgroupMaxSize } = device.adapterInfo ?? {};
  return subgroupMinSize === subgroupMaxSize && (await hasSubgroupIds(device)) ? subgroupMinSize : undefined;
}

/** The fused kernel's tile, if the taps allow one. */
export async function tileFor(
  device: GPUDevice,
  { x, y, maxAdditions, isWide }: Axes,
  channels: number,
): Promise<Tile | undefined> {
  if (Math.max(x.taps.length, y.taps.length) > MAX_FUSED_TAPS) return undefined;
  if (additionsInGroups(x.taps.length) + additionsInGroups(y.taps.length) > maxAdditions) return undefined;
  const tuning = tuningFor(device);
  const [marginQuads, afterQuads] = [x.before, x.after].map((reach) => Math.ceil((reach * channels) / 4));
  const margins = marginQuads + afterQuads;

  // The shuffle kernel's fallback for another size of subgroup cannot sum in groups.
  const lanes = !isWide && (await likelySubgroupSize(device));
  if (lanes && margins <= tuning.shuffleMarginShare * lanes && y.taps.length <= MAX_SHUFFLE_TAPS) {
    const rows = tuning.shuffleRows;
    return {
      shuffles: true,
      quads: lanes,
      rows: (rows * fitWorkgroup(device, lanes * tuning.shuffleSubgroups)) / lanes,
      marginQuads,
      resultQuads: lanes - margins,
      rowsPerInvocation: rows,
      quadsPerRun: 1,
    };
  }

  // Margins are filtered twice, so they get a quarter of a tile at most, or half of the widest.
  let quads = tuning.tileQuads;
  while (4 * margins > quads && quads < 128) quads *= 2;
  const tallest = Math.max(1, tuning.tileSize / quads);
  const rowsPerInvocation = Math.min(tuning.rowsPerInvocation[channels - 1], tallest);
  const rows = (fitWorkgroup(device, (quads * tallest) / rowsPerInvocation) / quads) * rowsPerInvocation;
  const quadsPerRun = tuning.quadsPerRun[channels - 1];
  return {
    shuffles: false,
    quads,
    rows,
    marginQuads,
    resultQuads: quadsPerRun * Math.floor((quads - margins) / quadsPerRun),
    rowsPerInvocation,
    quadsPerRun,
  };
}
