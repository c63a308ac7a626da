// What a tree is cut from, in a host's arrays. In a cut, an edge goes by its place in the forest.
import { forestOf } from '../forest.js';
import type { Host } from '../host.js';
import type { Job } from '../job.js';
import type { Level, Rounds } from '../levels.js';
import type { Forest } from '../types.js';

export interface Source extends Forest {
  host: Host;
  job: Job;
  levels: Level[];
}

/** After the edges' weights comes an infinite one for each component. */
export function sourceOf(host: Host, job: Job, rounds: Rounds): Source {
  const levels = rounds.levels.map(({ parents, count }) => ({ parents: host.store(parents), count }));
  const edges = rounds.chosen(host, levels);
  const weights = host.doubles(job.vertexCount).fill(Number.POSITIVE_INFINITY, edges.length);
  return { ...forestOf(host, job, edges, weights), host, job, levels };
}

/** The forest lists its edges by rounds, one for each segment that is no root. */
export function startOf({ vertexCount, levels }: Source, round: number): number {
  return round === 0 ? 0 : vertexCount - levels[round - 1].count;
}

/** The segments that a range of edges joins, as they are before this round. */
export function endsBefore(
  { host, levels, from, to }: Source,
  round: number,
  start: number,
  end: number,
): Uint32Array[] {
  return [from, to].map((vertices) => {
    const lifted = host.words(round > 0 ? end - start : 0);
    return levels.slice(0, round).reduce(
      (segments, { parents }) => {
        host.split('lift', end - start, (at, count) => [
          count,
          segments.subarray(at),
          parents,
          lifted.subarray(at),
        ]);
        return lifted;
      },
      vertices.subarray(start, end),
    );
  });
}
