import { TrefoilError } from '@trefoil/core';
import { checkBytes, startsWith } from '../bytes.js';
import { excerpt } from '../excerpt.js';
import { refuseOtherFormat } from '../identify.js';
import { endsWord, Scanner, truncated } from './scanner.js';

export type NetpbmFormat = 'pbm' | 'pgm' | 'ppm' | 'pam' | 'pfm';

export interface Header {
  format: NetpbmFormat;
  /** Whether the samples are written as text: P1, P2 and P3. */
  plain: boolean;
  width: number;
  height: number;
  channels: number;
  alpha: boolean;
  /** The value of white, and of opaque. PFM has none. */
  maxval?: number;
  /** PFM's, which is not applied to the samples. A negative one means little-endian. */
  scale?: number;
  /** What a PAM file says that its channels are. */
  tupleType?: string;
}

export const MAX_MAXVAL = 65535;

const FORMATS: Readonly<Record<string, NetpbmFormat | undefined>> = {
  P1: 'pbm',
  P2: 'pgm',
  P3: 'ppm',
  P4: 'pbm',
  P5: 'pgm',
  P6: 'ppm',
  P7: 'pam',
  Pf: 'pfm',
  PF: 'pfm',
};
const PAM_FIELDS = new Map<string, number>([
  ['WIDTH', Number.MAX_SAFE_INTEGER],
  ['HEIGHT', Number.MAX_SAFE_INTEGER],
  ['DEPTH', 4],
  ['MAXVAL', MAX_MAXVAL],
]);
/** An editor may put this before a plain file. */
const UTF8_BOM = '\xef\xbb\xbf';

export function magicAt(bytes: Uint8Array, at: number): string | undefined {
  const magic = String.fromCharCode(bytes[at], bytes[at + 1]);
  return FORMATS[magic] && endsWord(bytes[at + 2]) ? magic : undefined;
}

/** Stands at the first word. */
export function scan(bytes: Uint8Array): Scanner {
  const scanner = new Scanner(bytes, startsWith(checkBytes('bytes', bytes), UTF8_BOM) ? UTF8_BOM.length : 0);
  scanner.advance();
  return scanner;
}

export function isNetpbm(bytes: Uint8Array): boolean {
  return magicAt(bytes, scan(bytes).at) !== undefined;
}

/** Samples follow every header, so a word that ends the file has been cut. */
function readWord(scanner: Scanner, name: string): string {
  scanner.advance();
  const word = scanner.word();
  if (scanner.remaining === 0) throw truncated(`it ends in the header, at ${name}`);
  return word;
}

function readCount(scanner: Scanner, name: string, most: number = Number.MAX_SAFE_INTEGER): number {
  const word = readWord(scanner, name);
  if (/^\d+$/.test(word) && Number(word) >= 1 && Number(word) <= most) return Number(word);
  throw scanner.invalid(`${name} is ${excerpt(word)}, but must be a whole number from 1 to ${most}`);
}

function readScale(scanner: Scanner): number {
  const word = readWord(scanner, 'the scale');
  const scale = Number(word);
  if (Number.isFinite(scale) && scale !== 0) return scale;
  throw scanner.invalid(
    `the scale is ${excerpt(word)}, but must be a number whose sign gives the byte order`,
  );
}

function readPamHeader(scanner: Scanner): Header {
  const fields = new Map<string, number>();
  const tupleTypes: string[] = [];
  for (let key = readWord(scanner, 'ENDHDR'); key !== 'ENDHDR'; key = readWord(scanner, 'ENDHDR')) {
    if (key === 'TUPLTYPE') {
      const start = scanner.at;
      scanner.skipLine();
      tupleTypes.push(scanner.textFrom(start).trim());
    } else if (PAM_FIELDS.has(key) && !fields.has(key)) {
      fields.set(key, readCount(scanner, key, PAM_FIELDS.get(key)));
    } else {
      throw scanner.invalid(
        `${excerpt(key)} is out of place; a PAM header has WIDTH, HEIGHT, DEPTH and MAXVAL once each, TUPLTYPE and ENDHDR`,
      );
    }
  }
  const [width, height, channels, maxval] = Array.from(PAM_FIELDS.keys(), (key) => {
    const value = fields.get(key);
    if (value === undefined) throw scanner.invalid(`the header ends without ${key}; add it`);
    return value;
  });
  const tupleType = tupleTypes.join(' ') || undefined;
  const alpha = tupleType?.endsWith('_ALPHA') ?? false;
  if (alpha && channels % 2 !== 0) {
    throw scanner.invalid(
      `DEPTH is ${channels}, but must be 2 or 4 for TUPLTYPE ${excerpt(tupleTypes.join(' '))}`,
    );
  }
  return { format: 'pam', plain: false, width, height, channels, alpha, maxval, tupleType };
}

/** Leaves the scanner just after the header's last word. */
export function readHeader(scanner: Scanner): Header {
  const magic = magicAt(scanner.bytes, scanner.at);
  if (!magic) {
    refuseOtherFormat(scanner.bytes, 'Netpbm or PFM');
    throw new TrefoilError(
      'invalid-file',
      'the file is not Netpbm or PFM, which start with P1 to P7, Pf or PF',
    );
  }
  scanner.at += magic.length;
  const format = FORMATS[magic] as NetpbmFormat;
  if (format === 'pam') return readPamHeader(scanner);
  const shape = {
    format,
    plain: /[123]/.test(magic),
    width: readCount(scanner, 'the width'),
    height: readCount(scanner, 'the height'),
    channels: format === 'ppm' || magic === 'PF' ? 3 : 1,
    alpha: false,
  };
  if (format === 'pfm') return { ...shape, scale: readScale(scanner) };
  return { ...shape, maxval: format === 'pbm' ? 1 : readCount(scanner, 'maxval', MAX_MAXVAL) };
}
