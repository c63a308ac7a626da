// Which made-up inputs may be all that is wrong, where the sanitizer finds a fault.
import type { Finding, FindingSite } from '@trefoil/sanitizer/reports';
import { linesOf } from '@trefoil/wgsl';
import type { Influence, Influences } from './influences.js';
import type { Given, MadeUpCall } from './made-up.js';

/** An unsigned index from here on has wrapped round from below 0. */
const WRAPPED = 2 ** 31;

export class Doubts {
  readonly #influences: Influences;
  readonly #call: MadeUpCall;
  readonly #lineStarts = [0];

  constructor(source: string, influences: Influences, call: MadeUpCall) {
    [this.#influences, this.#call] = [influences, call];
    let end = 0;
    for (const { length } of linesOf(source)) {
      end += length + (source.startsWith('\r\n', end + length) ? 2 : 1);
      this.#lineStarts.push(end);
    }
  }

  #at({ line, column }: FindingSite): Influence {
    return this.#influences.at(this.#lineStarts[line - 1] + column - 1);
  }

  of({ kind, variable = '', index, length, sites, trace, iterations }: Finding): Given[] {
    const influences = (kind === 'race' ? sites : sites.slice(0, 1)).map((site) => this.#at(site));
    const reaches = (name: string, ...parts: (keyof Influence)[]): boolean =>
      influences.some((own) =>
        parts.some((part) => [...own[part]].some((root) => `${name}.`.startsWith(`${root}.`))),
      );
    const isGrid = ({ name }: Given): boolean => name.startsWith('workgroups(');

    const excusesIndex = (given: Given): boolean => {
      const [isReached, ownLength] = [reaches(given.name, 'operands', 'guards'), `length(${variable})`];
      if (given.kind === 'elements') return isReached || reaches(given.name, 'loops');
      if (given.kind !== 'extent') return isReached;
      if (index === undefined) return isReached || given.name === `size(${variable})`;
      // No size mends an index below 0, or one past the end of an array that the shader has measured.
      if (index < 0 || index >= WRAPPED) return !isGrid(given) && reaches(given.name, 'operands');
      if (this.#call.lengths.get(variable) !== length) return isReached;
      return !reaches(ownLength, 'operands', 'guards') && (isReached || given.name === ownLength);
    };
    const excusesOrder = (given: Given): boolean => {
      if (isGrid(given)) return trace ? trace.workgroups.length > 1 : kind === 'deadlock' && variable !== '';
      // Any of them may bound a loop within the one that was stopped.
      if (iterations && given.kind === 'number') return true;
      // A size that merely lets code run is no excuse for a race in it. Data may be meant to let only one invocation through.
      const isData = given.kind === 'elements';
      return reaches(given.name, 'operands') || (isData && reaches(given.name, 'guards', 'loops'));
    };
    const excuses = kind === 'out-of-bounds' ? excusesIndex : excusesOrder;
    // An override's value is folded into the code, where it cannot be followed.
    return this.#call.given.filter((own) => !own.isAssumed && (own.kind === 'override' || excuses(own)));
  }
}
