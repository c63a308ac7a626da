// An error names the option that would mend it. A program whose users set no options says here what they do instead.

const USUAL = {
  array: 'give its name',
  column: 'set column',
  dtype: 'set dtype',
  decimal: 'set decimal',
  delimiter: 'set delimiter',
  header: 'set header',
  firstLineIsHeader: 'set header',
  missing: 'set missing to "nan"',
  maxEmptyRows: 'set maxEmptyRows higher',
  maxEntries: 'set maxEntries higher',
  maxBytes: 'set maxBytes higher',
  maxPixels: 'set maxPixels higher',
};

/** The words for each remedy. An empty `missing` is not offered. */
export type Advice = Partial<typeof USUAL> & Omit<typeof USUAL, 'array' | 'dtype' | 'maxBytes'>;

export const advice: typeof USUAL = { ...USUAL };

/** For all later errors and notes of this program. What is left out gets the usual words again. */
export function setAdvice(own: Partial<Advice>): void {
  for (const name of Object.keys(USUAL) as (keyof Advice)[]) advice[name] = own[name] ?? USUAL[name];
}
