// Samples written as text: P1, P2 and P3.
import { excerpt } from '../excerpt.js';
import { type Header, magicAt } from './header.js';
import { type Scanner, truncated } from './scanner.js';

const BLACK = 0x31;
const WHITE = 0x30;

/** PBM's digits need no space between them. Gives -1 for anything else, without moving. */
function readBit(scanner: Scanner): number {
  const byte = scanner.bytes[scanner.at];
  if (byte !== BLACK && byte !== WHITE) return -1;
  scanner.at++;
  return Number(byte === WHITE);
}

/** Leaves the scanner at the end of the file, or at the next image. */
export function readPlain(
  scanner: Scanner,
  header: Header,
  notes: string[],
): Uint8Array<ArrayBuffer> | Uint16Array<ArrayBuffer> {
  const { format, width, height, channels, maxval = 1 } = header;
  const count = width * height * channels;
  const claim = `${width} × ${height} pixels take ${count} samples`;
  // A sample takes a byte at least, so a false header cannot cost more memory than its file.
  const data = new (maxval > 255 ? Uint16Array : Uint8Array)(Math.min(count, scanner.remaining));
  for (let i = 0; i < count; i++) {
    if (!scanner.advance()) throw truncated(`${claim}, but only ${i} follow the header`);
    const start = scanner.at;
    const value = format === 'pbm' ? readBit(scanner) : scanner.digits();
    if (value < 0 || value > maxval) {
      scanner.at = start;
      throw scanner.invalid(
        `the sample ${excerpt(scanner.word())} must be a whole number from 0 to the maxval, ${maxval}`,
      );
    }
    data[i] = value;
  }

  const last = data[count - 1];
  if (scanner.remaining === 0 && last > 0 && 10 * last <= maxval) {
    notes.push(`no line break follows the last sample, ${last}, so it may have been cut short`);
  }
  if (scanner.advance() && !magicAt(scanner.bytes, scanner.at)) {
    throw scanner.invalid(
      `${claim}, but ${excerpt(scanner.word())} follows them; correct the size in the header`,
    );
  }
  return data;
}
