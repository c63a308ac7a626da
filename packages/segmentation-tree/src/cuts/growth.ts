// How the segments after some rounds grow, as their inner edges are joined from the lightest up.
//
// Every segment chose its lightest edge, so the path from an edge that leaves a segment to the segment's root has no
// heavier edge. To the edges between segments, each segment is therefore one region, which grows from its root. A
// vertex arrives there at the heaviest of the choices made by itself and by the smaller segments that it lies in: if it
// chose 2, and its segments then chose 7 and 5, at 7. Most vertices of a photo thus arrive in groups.
import { type EdgeReader, readerOf } from '../forest.js';
import type { Job } from '../job.js';
import { type Level, PARENT_MASK } from '../levels.js';

/** Group i adds `sizes[i]` vertices to `segments[i]` at `weights[i]`. */
export interface Groups {
  count: number;
  /** Of the groups that are not a segment's first. */
  heaviest: number;
  weights: Float64Array;
  segments: Uint32Array;
  sizes: Uint32Array;
}

function createRoom(length: number): Pick<Groups, 'weights' | 'segments' | 'sizes'> {
  return {
    weights: new Float64Array(length),
    segments: new Uint32Array(length),
    sizes: new Uint32Array(length),
  };
}

function enlarge(groups: Groups): void {
  const { count, weights, segments, sizes } = groups;
  Object.assign(groups, createRoom(2 * count));
  groups.weights.set(weights);
  groups.segments.set(segments);
  groups.sizes.set(sizes);
}

/** The group of what chose an edge of this weight into a segment of the group `outer`. NaN stays in `outer`. */
function groupOf(groups: Groups, outer: number, weight: number): number {
  if (!(weight > groups.weights[outer])) return outer;
  if (groups.count === groups.weights.length) enlarge(groups);
  if (weight > groups.heaviest) groups.heaviest = weight;
  groups.weights[groups.count] = weight;
  groups.segments[groups.count] = groups.segments[outer];
  return groups.count++;
}

/** For each segment after the `earlier` rounds, the lightest of these edges at it, or NaN for a whole component. */
function lightestOf(reader: EdgeReader, edges: Uint32Array, earlier: Level[]): Float64Array {
  const lightest = new Float64Array(earlier[earlier.length - 1].count).fill(Number.NaN);
  const mask = PARENT_MASK;
  const { parents } = earlier[0];
  for (let i = 0; i < edges.length; i++) {
    const edge = edges[i];
    const weight = reader.weight(edge);
    let a = parents[reader.from(edge)] & mask;
    let b = parents[reader.to(edge)] & mask;
    for (let round = 1; round < earlier.length; round++) {
      a = earlier[round].parents[a] & mask;
      b = earlier[round].parents[b] & mask;
    }
    if (!(lightest[a] <= weight)) lightest[a] = weight;
    if (!(lightest[b] <= weight)) lightest[b] = weight;
  }
  return lightest;
}

function groupSegments(
  groups: Groups,
  outer: Uint32Array,
  { parents }: Level,
  lightest: Float64Array,
): Uint32Array {
  const own = new Uint32Array(parents.length);
  const mask = PARENT_MASK;
  for (let i = 0; i < parents.length; i++) own[i] = groupOf(groups, outer[parents[i] & mask], lightest[i]);
  return own;
}

/** No edge brings the root of a first-round segment. */
function countRoots({ sizes }: Groups, outer: Uint32Array): void {
  for (let i = 0; i < outer.length; i++) sizes[outer[i]]++;
}

/** Each edge of the first round brings the one vertex that chose it. */
function groupVertices(
  groups: Groups,
  outer: Uint32Array,
  { parents }: Level,
  reader: EdgeReader,
  edges: Uint32Array,
): void {
  const mask = PARENT_MASK;
  for (let i = 0; i < edges.length; i++) {
    const edge = edges[i];
    const group = groupOf(groups, outer[parents[reader.from(edge)] & mask], reader.weight(edge));
    groups.sizes[group]++;
  }
}

/** Of the segments after `levels`, which must hold at least one round. */
export function growthOf(job: Job, edges: Uint32Array, levels: Level[]): Groups {
  const { vertexCount } = job;
  const reader = readerOf(job);
  const edgesOf = ({ parents, count }: Level): Uint32Array =>
    edges.subarray(vertexCount - parents.length, vertexCount - count);

  const { count } = levels[levels.length - 1];
  // A photo has about one group for every six vertices.
  const room = count + (vertexCount >> 2);
  const groups: Groups = {
    count,
    heaviest: Number.NEGATIVE_INFINITY,
    ...createRoom(room),
  };
  let outer: Uint32Array = new Uint32Array(count).map((_, segment) => segment);
  groups.segments.set(outer);
  // Nothing asks for a segment's size before its own lightest edge, so its first group takes all up to that.
  const firsts = lightestOf(reader, edges.subarray(vertexCount - count), levels);
  groups.weights.set(firsts.map((weight) => (Number.isNaN(weight) ? Number.NEGATIVE_INFINITY : weight)));

  for (let round = levels.length - 1; round > 0; round--) {
    const lightest = lightestOf(reader, edgesOf(levels[round]), levels.slice(0, round));
    outer = groupSegments(groups, outer, levels[round], lightest);
  }
  countRoots(groups, outer);
  groupVertices(groups, outer, levels[0], reader, edgesOf(levels[0]));
  return groups;
}
