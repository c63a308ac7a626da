import * as wgsl from '../generated/shaders-wgsl.js';
import { hasSubgroupIds } from '../subgroup-ids.js';

/** WGSL constants by name: numbers become `u32`. */
export function constants(values: Record<string, number | boolean>): string {
  return Object.entries(values)
    .map(([name, value]) => `const ${name} = ${value}${typeof value === 'number' ? 'u' : ''};\n`)
    .join('');
}

/**
 * The opening of a shader that reduces or scans: `joinWorkgroup`, `subgroupReduce`, `workgroupReduce` and
 * `workgroupScan`, on subgroups if the device has them. The rest of the shader defines what they work on:
 *
 *     alias Value = …;   // a numeric scalar or vector
 *     const IDENTITY: Value = …;
 *     fn combine(a: Value, b: Value) -> Value
 *
 * `subgroupReduce` is the source of a quicker function of that name, for a `combine` that WGSL has built in.
 */
export function workgroupCollectives(
  device: GPUDevice,
  workgroupSize: number,
  subgroupReduce: string = wgsl.subgroupReduce,
  join: string = wgsl.joinByTicket,
): string {
  return [
    ...(device.features.has('subgroups')
      ? [wgsl.subgroups, wgsl.tickets, join, subgroupReduce]
      : [wgsl.singleLane, wgsl.subgroupReduce]),
    constants({ WORKGROUP_SIZE: workgroupSize }),
    wgsl.workgroupReduce,
    wgsl.workgroupScan,
  ].join('\n');
}

/** 64-bit integers as `vec2u(low, high)`. */
export const u64Source: string = wgsl.u64;

/** IEEE 754 doubles as `vec2u(low, high)`. Needs `u64Source`. */
export const f64Source: string = wgsl.f64;

/** `workgroupCollectives` for short-lived workgroups, which gain from WGSL's own numbering of subgroups. */
export async function quickCollectives(
  device: GPUDevice,
  workgroupSize: number,
  subgroupReduce?: string,
): Promise<string> {
  const join = (await hasSubgroupIds(device)) ? wgsl.joinById : wgsl.joinByTicket;
  return workgroupCollectives(device, workgroupSize, subgroupReduce, join);
}

/** The opening of a shader that counts: the collectives on sums of u32, and the votes of shaders/votes.wgsl. */
export async function countingCollectives(device: GPUDevice, workgroupSize: number): Promise<string> {
  const votes = device.features.has('subgroups') ? wgsl.ballots + wgsl.votes : wgsl.singleLaneVotes;
  return [await quickCollectives(device, workgroupSize), wgsl.addWords, votes].join('\n');
}

const MARKED_LOOP = /^( *)for \(var (\w+) = 0u; \2 < (\w+); \2\+\+\) \{ \/\/ unrolled\n([\s\S]*?)^\1\}\n/gm;

/**
 * Writes out each loop marked `// unrolled`, whose bound is one of the source's `constants`. A driver may decline
 * to, and then keeps the loop's arrays in memory and has one load in flight.
 */
export function unroll(source: string, part: string = source): string {
  return part.replace(MARKED_LOOP, (_, indent: string, counter: string, bound: string, body: string) => {
    const length = Number(new RegExp(`^const ${bound} = (\\d+)u;`, 'm').exec(source)?.[1]);
    if (Number.isNaN(length)) throw new Error(`the shader has no constant ${bound}`);
    const inner = unroll(source, body);
    const copy = (i: number): string =>
      `${indent}{\n${indent}  const ${counter} = ${i}u;\n${inner}${indent}}\n`;
    return Array.from({ length }, (_, i) => copy(i)).join('');
  });
}
