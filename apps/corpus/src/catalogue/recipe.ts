/** Text that occurs exactly once, and what takes its place. */
export type Edit = readonly [from: string, to: string];

export interface Marks {
  /** A race, which takes fewer seeds. */
  isRace?: boolean;
  /** It could take a real GPU down with it. */
  hangs?: boolean;
}

/** A port as changes to a file. */
export interface Recipe extends Marks {
  /** Without the job and the extension. */
  name: string;
  /** What sets a correct port apart, or a wrong one's fault. */
  about: string;
  edits?: readonly Edit[];
}

/** The ports that are made from one file in ports/correct. The first correct one is that file as it is. */
export interface Family {
  base: string;
  correct: readonly Recipe[];
  wrong?: readonly Recipe[];
}

/** Source text of functions that round in other ways than `Math.fround`. */
export const FLUSHING = '(value) => (Math.abs(value) < 2 ** -126 ? 0 : Math.fround(value))';

export function keepingBits(bits: number): string {
  const dropped = 24 - bits;
  return `((float, word = new Int32Array(float.buffer)) => (value) => {
    float[0] = value;
    word[0] = ((word[0] + ${2 ** (dropped - 1)}) >> ${dropped}) << ${dropped};
    return float[0];
  })(new Float32Array(1))`;
}

/** Source text of a function that shuffles in place, differently in every call. */
export const SHUFFLE = `((items) => {
  for (let i = items.length - 1; i > 0; i--) {
    const j = Math.floor(Math.random() * (i + 1));
    [items[i], items[j]] = [items[j], items[i]];
  }
  return items;
})`;
