// A caller's own keys pass, so that one object can serve many calls. A key that asks for another result does not.
import { invalidArgument, tagOf } from './errors.js';

/**
 * Other libraries' words, in lower case without `_`. Each has the known name that replaces it, or the rule that it
 * breaks, or a function that gives either for the values that would change the result. `null` and `false` always pass.
 */
export type ForeignNames = Readonly<
  Record<string, string | ((value: unknown, options: Record<string, unknown>) => string | false)>
>;

/** One slip away from an option's name, but with meanings of their own. */
const OTHER_WORDS = new Set(
  'bind bits counts devices info int intro marked maxretries signals stale staple types worker'.split(' '),
);

function plain(name: string): string {
  return name.toLowerCase().replace(/[_-]/g, '');
}

/** Whether so many letters dropped, added, changed or swapped turn `a` into `b`. */
function isWithin(slips: number, a: string, b: string): boolean {
  if (a === b) return true;
  if (slips === 0 || Math.abs(a.length - b.length) > slips) return false;
  if (a[0] === b[0]) return isWithin(slips, a.slice(1), b.slice(1));
  const rest = (i: number, j: number): boolean => isWithin(slips - 1, a.slice(i), b.slice(j));
  return rest(1, 0) || rest(0, 1) || rest(1, 1) || (a[0] === b[1] && a[1] === b[0] && rest(2, 2));
}

/** Words that differ in their first letter are seldom meant as one: `table` and `stable`. */
function isNearMiss(word: string, name: string): boolean {
  const slips = name.length < 4 || OTHER_WORDS.has(word) ? 0 : name.length < 9 ? 1 : 2;
  return word[0] === name[0].toLowerCase() && isWithin(slips, word, name.toLowerCase());
}

function isArrayOfAnyKind(value: unknown): boolean {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

/** One entry for all of these words, which are separated by spaces. */
export function synonyms(words: string, entry: ForeignNames[string]): ForeignNames {
  return Object.fromEntries(words.split(' ').map((word) => [word, entry]));
}

/** For a word that callers also use for other things: `output` may be a path. */
export function ifArray(rule: string): (value: unknown) => string | false {
  return (value) => (isArrayOfAnyKind(value) || tagOf(value) === 'GPUBuffer') && rule;
}

/** NumPy's words for working on a part of an array, or into another. */
export const ARRAY_NAMES: ForeignNames = {
  ...synonyms('axis axes dim', 'left out: the array is taken whole, so pass each part alone'),
  weights: ifArray('left out: every element counts once'),
  where: ifArray('left out: filter the elements first'),
  mask: ifArray('left out: filter the elements first'),
  out: ifArray('left out: the result is returned'),
};

/** The words of pandas, SciPy and MATLAB for `skipNaN`. */
export const NAN_NAMES: ForeignNames = {
  skipna: 'skipNaN',
  dropna: 'skipNaN',
  ignorenan: 'skipNaN',
  omitnan: 'skipNaN',
  nanpolicy: (policy) => policy !== 'propagate' && 'skipNaN',
};

/** Beside the name that it stands for, a word passes unless it says something else. */
function isOverruled(value: unknown, ruling: unknown): boolean {
  return ruling !== undefined && (typeof ruling !== typeof value || ruling === value);
}

/** Refuses near misses of the `known` names, and `foreign` ones. */
export function checkOptionNames(
  options: unknown,
  known: readonly string[],
  foreign: ForeignNames = {},
): void {
  if (typeof options !== 'object' || options === null || isArrayOfAnyKind(options)) {
    throw invalidArgument('options', options, `an object${known[0] ? `, such as { ${known[0]}: … }` : ''}`);
  }
  const given = options as Record<string, unknown>;
  for (const key of Object.keys(given)) {
    if (known.includes(key) || given[key] == null) continue;
    const [word, value] = [plain(key), given[key]];
    if (Object.hasOwn(foreign, word)) {
      const entry = foreign[word];
      const rule = value !== false && (typeof entry === 'string' ? entry : entry(value, given));
      if (!rule) continue;
      if (!known.includes(rule)) throw invalidArgument(key, value, rule);
      if (!isOverruled(value, given[rule])) throw invalidArgument(key, value, `given as ${rule}`);
    } else {
      const meant = known.find((name) => isNearMiss(word, name) && !isOverruled(value, given[name]));
      if (meant) throw invalidArgument("an option's name", key, `spelled ${meant}`);
    }
  }
}
