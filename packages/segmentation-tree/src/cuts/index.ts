// A cut removes edges from the spanning forest, its borders, so its regions are connected.
import { checkChoice, checkInteger, checkOptionNames, invalidArgument } from '@trefoil/core/internal';
import type { Host, HostFor } from '../host.js';
import type { Job } from '../job.js';
import type { Rounds } from '../levels.js';
import type { Cut, CutOptions } from '../types.js';
import { type Branches, branchesOf } from './branches.js';
import { cutAt } from './labels.js';
import { heavyBorders, largeBorders } from './limits.js';
import { bestBorders } from './ranking.js';
import { type Source, sourceOf } from './source.js';

const OPTION_NAMES = ['threshold', 'regions', 'minSize'];

/** It keeps the forest and its branches for later cuts, as long as the host does. */
export function createCutter(job: Job, rounds: Rounds, hostFor: HostFor): (options: CutOptions) => Cut {
  const { vertexCount } = job;
  const components = rounds.levels.at(-1)?.count ?? vertexCount;
  const sources = new WeakMap<Host, Source>();
  const branchings = new WeakMap<Source, Branches>();

  function cutSource(bordersOf: (source: Source) => Uint32Array): Cut {
    const source = currentSource();
    return source.host.briefly(() => cutAt(source, bordersOf(source)));
  }

  function cutBranches(bordersOf: (branches: Branches) => Uint32Array): Cut {
    const source = currentSource();
    const branches = branchings.get(source) ?? branchesOf(source);
    branchings.set(source, branches);
    return source.host.briefly(() => cutAt(source, bordersOf(branches)));
  }

  function currentSource(): Source {
    const host = hostFor(job);
    const source = sources.get(host) ?? sourceOf(host, job, rounds);
    sources.set(host, source);
    return source;
  }

  function cutIntoRegions(count: number, minSize: number): Cut {
    if (count < components)
      throw invalidArgument('regions', count, `at least ${components}, the number of connected components`);
    if (count === components) return cutByWeight(Number.POSITIVE_INFINITY, 1);
    return cutBranches((branches) => {
      const borders = bestBorders(branches, count - components, Math.min(minSize, vertexCount));
      if (components + borders.length === count) return borders;
      const most = `${components + borders.length}, the most that the spanning forest has room for`;
      throw invalidArgument('regions', count, `at most ${most} with a least size of ${minSize}`);
    });
  }

  function cutByWeight(threshold: number, minSize: number): Cut {
    return minSize > 1 && components < vertexCount
      ? cutBranches((branches) => largeBorders(branches, threshold, Math.min(minSize, vertexCount)))
      : cutSource((source) => heavyBorders(source, threshold));
  }

  return (options) => {
    checkOptionNames(options, OPTION_NAMES);
    for (const name of Object.keys(options)) checkChoice("a cut's option", name, OPTION_NAMES);
    const { threshold, regions } = options;
    const minSize = checkInteger('minSize', options.minSize ?? 1, 0, Number.MAX_SAFE_INTEGER);
    if (regions !== undefined) {
      if (threshold !== undefined)
        throw invalidArgument('threshold', threshold, 'left out if regions is given');
      checkInteger('regions', regions, Math.min(1, vertexCount), vertexCount);
      return cutIntoRegions(regions, minSize);
    }
    if (
      threshold === undefined
        ? options.minSize === undefined
        : typeof threshold !== 'number' || Number.isNaN(threshold)
    )
      throw invalidArgument('threshold', threshold, 'a number, unless regions or minSize is given');
    return cutByWeight(threshold ?? Number.NaN, minSize);
  };
}
