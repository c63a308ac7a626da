// An error names the option that would mend it. A program whose users set no options says here what they do instead.

const USUAL = {
  column: 'set column',
  decimal: 'set decimal',
  delimiter: 'set delimiter',
  header: 'set header',
  firstLineIsHeader: 'set header',
  missing: 'set missing to "nan"',
  maxEmptyRows: 'set maxEmptyRows higher',
  maxEntries: 'set maxEntries higher',
  maxPixels: 'set maxPixels higher',
};

/** The words for each remedy. An empty `missing` is not offered. */
export type Advice = Record<keyof typeof USUAL, string>;

export const advice: Advice = { ...USUAL };

/** For all later errors and notes of this program. What is left out gets the usual words again. */
export function setAdvice(own: Partial<Advice>): void {
  for (const name of Object.keys(USUAL) as (keyof Advice)[]) advice[name] = own[name] ?? USUAL[name];
}
