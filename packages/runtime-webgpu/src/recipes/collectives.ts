// Chooses the files with which a workgroup reduces, scans and votes on a device, with subgroups or without.
import * as wgsl from '../generated/shaders-wgsl.js';
import { hasSubgroupIds } from '../subgroup-ids.js';
import type { ShaderFile, ShaderPart } from './shader.js';

/** All that depends on the type that is reduced or scanned. */
const GENERIC =
  /\b(Value|IDENTITY|combine|from(Lane(Above|Below)|LastLane)|Scan|scanBy\w+|(subgroup|workgroup)(Reduce|Scan|InclusiveScan|Totals|Prefixes))\b/g;

function onValues(device: GPUDevice, subgroupReduce = wgsl.subgroupReduce): ShaderFile[] {
  return device.features.has('subgroups')
    ? [wgsl.shuffles, subgroupReduce]
    : [wgsl.singleLaneShuffles, wgsl.subgroupReduce];
}

/**
 * What workgroup-reduce.wgsl and workgroup-scan.wgsl need, but for `Value`, `IDENTITY` and `combine`.
 * `subgroupReduce` is a quicker function of that name, for a `combine` that WGSL has built in.
 */
export function collectives(
  device: GPUDevice,
  workgroupSize: number,
  subgroupReduce?: ShaderFile,
  join: ShaderFile = wgsl.joinByTicket,
): ShaderPart {
  const ranks = device.features.has('subgroups') ? [wgsl.subgroups, join] : wgsl.singleLane;
  return [ranks, onValues(device, subgroupReduce), { WORKGROUP_SIZE: workgroupSize }];
}

/** For short-lived workgroups, which gain from WGSL's own numbering of subgroups. */
export async function quickCollectives(
  device: GPUDevice,
  workgroupSize: number,
  subgroupReduce?: ShaderFile,
): Promise<ShaderPart> {
  return collectives(
    device,
    workgroupSize,
    subgroupReduce,
    (await hasSubgroupIds(device)) ? wgsl.joinById : undefined,
  );
}

export function votesFor(device: GPUDevice): ShaderFile {
  return device.features.has('subgroups') ? wgsl.votes : wgsl.singleLaneVotes;
}

/** The collectives on sums of u32, and the votes of votes.wgsl. */
export async function countingCollectives(device: GPUDevice, workgroupSize: number): Promise<ShaderPart> {
  return [await quickCollectives(device, workgroupSize), wgsl.addWords, votesFor(device)];
}

/** The collectives for a further type, which `operation` defines. Each name ends in `suffix`, as `workgroupScanPair` does. */
export function moreCollectives(device: GPUDevice, suffix: string, operation: ShaderFile): ShaderPart {
  const files = [operation, ...onValues(device), wgsl.workgroupReduce, wgsl.workgroupScan];
  return [operation.imports(), files.map(({ text }) => text.replace(GENERIC, `$1${suffix}`))];
}
