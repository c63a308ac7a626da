// TIFF's own two codes, into at most `length` bytes. geotiff.js's have no limit, and its LZW may not end on damaged data.

const [CLEAR, END, FIRST_STRING] = [256, 257, 258];
const CODE_COUNT = 2 ** 12;

/** Each new string is the last one and one byte more, so it is kept as its place in the output. */
export function unpackLzw(block: Uint8Array, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  const [starts, ends] = [new Uint32Array(CODE_COUNT), new Uint32Array(CODE_COUNT)];
  let [filled, next, width] = [0, FIRST_STRING, 9];
  for (let at = 0, held = 0, bits = 0; filled < length; ) {
    for (; bits < width && at < block.length; bits += 8) held = (held << 8) | block[at++];
    if (bits < width) break;
    bits -= width;
    const code = (held >>> bits) & ((1 << width) - 1);
    if (code === END) break;
    if (code >= next) throw new Error('an LZW code is not in its table');
    if (code === CLEAR) {
      [next, width] = [FIRST_STRING, 9];
      continue;
    }
    const start = filled;
    if (code < CLEAR) bytes[filled++] = code;
    else for (let from = starts[code]; from < ends[code]; from++) bytes[filled++] = bytes[from];
    if (next === CODE_COUNT) continue;
    starts[next] = start;
    ends[next++] = filled + 1;
    if (next === 1 << width && next < CODE_COUNT) width++;
  }
  return bytes.subarray(0, filled);
}

/** A byte n of 0 to 127 is followed by n + 1 plain bytes, and one of 129 to 255 by a byte to repeat 257 − n times. */
export function unpackBits(block: Uint8Array, length: number): Uint8Array {
  const bytes = Buffer.alloc(length);
  let filled = 0;
  for (let at = 0; at < block.length && filled < length; ) {
    const code = block[at++];
    if (code === 128) continue;
    const run = code < 128 ? block.subarray(at, at + code + 1) : Buffer.alloc(257 - code, block[at]);
    bytes.set(run.subarray(0, length - filled), filled);
    filled += run.length;
    at += code < 128 ? run.length : 1;
  }
  return bytes.subarray(0, filled);
}
