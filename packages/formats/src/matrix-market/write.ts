import { invalidArgument } from '@trefoil/core/internal';

/** The longest double, such as -0.0000012345678901234567, and its line break. */
const MAX_LINE_BYTES = 26;

/** The shortest text that reads back as the same double, with C's names for those that are not finite. */
function format(value: number): string {
  if (Number.isFinite(value)) return Object.is(value, -0) ? '-0' : String(value);
  return Number.isNaN(value) ? 'nan' : value > 0 ? 'inf' : '-inf';
}

/** An n × 1 matrix in the array layout. */
export function writeMatrixMarketVector(values: ArrayLike<number>): Uint8Array<ArrayBuffer> {
  if (typeof values !== 'object' || !Number.isInteger(values?.length)) {
    throw invalidArgument('values', values, 'an array or a typed array');
  }
  const header = `%%MatrixMarket matrix array real general\n${values.length} 1\n`;
  const bytes = new Uint8Array(header.length + MAX_LINE_BYTES * values.length);
  let length = 0;
  const append = (text: string): void => {
    for (let i = 0; i < text.length; i++) bytes[length++] = text.charCodeAt(i);
  };
  append(header);
  for (let i = 0; i < values.length; i++) {
    if (typeof values[i] !== 'number') throw invalidArgument(`values[${i}]`, values[i], 'a number');
    append(format(values[i]));
    append('\n');
  }
  return bytes.slice(0, length);
}
