// The banner and the size line.

import { MAX_COUNT, TrefoilError } from '@trefoil/core';
import { encodingOf } from '@trefoil/core/internal';
import { checkBytes } from '../bytes.js';
import { excerpt } from '../excerpt.js';
import { counted, invalidLine } from '../table/messages.js';
import { parseWhole } from './fields.js';
import type { Header, MatrixMarketBanner } from './types.js';

/** Some writers lose a % to printf. */
const BANNER = /^\s*%%?\s?MatrixMarket(?=\s|$)/i;
const EXAMPLE = '"%%MatrixMarket matrix coordinate real general"';
const SNIFFED_BYTES = 1024;

const OBJECTS = { matrix: 'matrix' } as const;
const LAYOUTS = { coordinate: 'coordinate', array: 'array' } as const;
const FIELDS = {
  real: 'real',
  double: 'real',
  integer: 'integer',
  'unsigned-integer': 'integer',
  pattern: 'pattern',
} as const;
const SYMMETRIES = {
  general: 'general',
  symmetric: 'symmetric',
  'skew-symmetric': 'skew-symmetric',
  // The same thing, for real values.
  hermitian: 'symmetric',
} as const;

/** Whether the bytes start with a banner. Gzip hides it: see `isGzip`. */
export function isMatrixMarket(bytes: Uint8Array): boolean {
  const head = checkBytes('bytes', bytes).subarray(0, SNIFFED_BYTES);
  return BANNER.test(new TextDecoder(encodingOf(head)).decode(head));
}

export function parseBanner(text: string, line: number): MatrixMarketBanner {
  if (!BANNER.test(text)) {
    throw invalidLine(line, `${excerpt(text)} is not a Matrix Market banner, such as ${EXAMPLE}`);
  }
  const words = text.replace(BANNER, '').toLowerCase().match(/\S+/g) ?? [];
  if (words.length !== 4) {
    throw invalidLine(
      line,
      `the banner has ${counted(words.length + 1, 'word')}, but must have 5, as in ${EXAMPLE}`,
    );
  }
  if (words[2] === 'complex') throw invalidLine(line, 'complex values are not supported');
  const choose = <Meaning>(name: string, word: string, meanings: Record<string, Meaning>): Meaning => {
    if (Object.hasOwn(meanings, word)) return meanings[word];
    const choices = Object.keys(meanings).join(', ');
    throw invalidLine(line, `the banner's ${name} is ${excerpt(word)}, but must be one of: ${choices}`);
  };
  choose('object', words[0], OBJECTS);
  const layout = choose('layout', words[1], LAYOUTS);
  const field = choose('field', words[2], FIELDS);
  const symmetry = choose('symmetry', words[3], SYMMETRIES);
  if (layout === 'array' && field === 'pattern') {
    throw invalidLine(line, 'a pattern has no values, so its layout must be coordinate, not array');
  }
  return { layout, field, symmetry };
}

function arrayEntryCount({ symmetry }: MatrixMarketBanner, rowCount: number, columnCount: number): number {
  if (symmetry === 'general') return rowCount * columnCount;
  return (rowCount * (rowCount + 1)) / 2 - (symmetry === 'symmetric' ? 0 : rowCount);
}

export function parseSizeLine(banner: MatrixMarketBanner, fields: readonly string[], line: number): Header {
  const { layout, symmetry } = banner;
  const names = layout === 'array' ? ['rows', 'columns'] : ['rows', 'columns', 'entries'];
  if (fields.length !== names.length) {
    throw invalidLine(
      line,
      `the size line is ${excerpt(fields.join(' '))}, but the ${layout} layout needs "${names.join(' ')}"`,
    );
  }
  const [rowCount, columnCount, entryCount = arrayEntryCount(banner, rowCount, columnCount)] = names.map(
    (name, i) => {
      const count = parseWhole(`number of ${name}`, fields[i], line);
      if (count < 0) throw invalidLine(line, `the number of ${name} is ${count}, but cannot be negative`);
      return Math.abs(count);
    },
  );
  const size = `${rowCount} × ${columnCount}`;
  if (Math.max(rowCount, columnCount) > MAX_COUNT) {
    const message = `line ${line}: the size is ${size}, but a side may be at most ${MAX_COUNT}`;
    throw new TrefoilError('limit-exceeded', message);
  }
  if (symmetry !== 'general' && rowCount !== columnCount) {
    throw invalidLine(line, `the size is ${size}, but a ${symmetry} matrix is square`);
  }
  return { ...banner, rowCount, columnCount, entryCount, line };
}
