// The options of pandas' `read_csv`, NumPy's `loadtxt` and `genfromtxt`, and Papa Parse that would change what is read.
import { type ForeignNames, synonyms } from '@trefoil/core/internal';

type Entry = ForeignNames[string];

/** For a word whose value may ask for what is done anyway. */
function unless(harmless: RegExp, rule: string): Entry {
  return (value) => !harmless.test(String(value)) && rule;
}

export const COLUMN_NAMES: ForeignNames = {
  ...synonyms('skipna dropna skipnan', 'left out: set missing to "nan", and filter the column'),
  ...synonyms(
    'navalues missingvalues',
    'left out: the marks of a missing cell are fixed, so replace others in the column',
  ),
  ...synonyms(
    'fillna fillvalue fillingvalues',
    'left out: set missing to "nan", and replace NaN in the column',
  ),
  ...synonyms(
    'skiprows skipheader skipfooter',
    unless(/^0?$/, 'left out: start those lines with "# ", or cut them off'),
  ),
  ...synonyms('nrows maxrows', 'left out: every row is read, so slice the column'),
  converters: 'left out: map the column afterwards',
  dtype: unless(
    /^(float|float64|f64|double)$/,
    'left out: a column is float64, which convertElements can change',
  ),
};

export const TABLE_NAMES: ForeignNames = {
  ...COLUMN_NAMES,
  ...synonyms('sep separator delim delimwhitespace', 'delimiter'),
  ...synonyms('dec decimalmark decimalseparator', 'decimal'),
  hasheader: 'header',
  names: (names) =>
    names === true
      ? 'header'
      : Array.isArray(names) && 'left out: set header, and choose a column by its number',
  usecols: (_, { column }) => column === undefined && 'left out: ask for each column by its name or number',
  thousands: (mark, { decimal }) =>
    (decimal === undefined || decimal === mark) &&
    'left out: set decimal, and the other mark groups thousands',
  ...synonyms(
    'comment comments',
    (mark) => /^[^#\w\s]{1,2}$/.test(String(mark)) && 'left out: a comment starts with "# "',
  ),
  quotechar: unless(/^"$/, 'left out: cells are quoted with "'),
  encoding: unless(
    /^(utf-?(8|16)|ascii|latin-?1|iso-?8859|cp125|windows-?125)/i,
    'left out: decode the text, and pass the string',
  ),
};
