// Zip and TIFF files, put together byte by byte so that no reader's library has a part in them.
import { crc32, deflateRawSync } from 'node:zlib';

const words = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer);

/** Deflated, as `numpy.savez_compressed` writes. `claimed` stands for every file's unpacked size. */
export function zipOf(files: Record<string, Uint8Array>, claimed?: number): Buffer {
  let [body, directory] = [Buffer.alloc(0), Buffer.alloc(0)];
  for (const [path, bytes] of Object.entries(files)) {
    const [name, packed] = [Buffer.from(path), deflateRawSync(bytes)];
    const sizes = words(crc32(bytes), packed.length, claimed ?? bytes.length, name.length);
    const facts = Buffer.concat([Buffer.of(20, 0, 0, 0, 8, 0, 0, 0, 33, 0), sizes]);
    const place = Buffer.concat([Buffer.alloc(10), words(body.length), name]);
    directory = Buffer.concat([directory, Buffer.from('PK\x01\x02\x14\0'), facts, place]);
    body = Buffer.concat([body, Buffer.from('PK\x03\x04'), facts, name, packed]);
  }
  const count = Object.keys(files).length;
  const end = words(0x06054b50, 0, count * 0x10001, directory.length, body.length);
  return Buffer.concat([body, directory, end, Buffer.alloc(2)]);
}

/** `tags` are by number, and the strips' places are added to them. */
export function tiffOf(
  tags: Record<number, number | number[] | string>,
  strips: Uint8Array[],
  isBigEndian = false,
): Buffer {
  const put = (width: number, ...values: number[]): Buffer => {
    const bytes = Buffer.alloc(width * values.length);
    for (const [i, value] of values.entries())
      bytes[isBigEndian ? 'writeUIntBE' : 'writeUIntLE'](value, i * width, width);
    return bytes;
  };
  const lengths = strips.map(({ length }) => length);
  let at = 8;
  const offsets = lengths.map((length) => {
    at += length;
    return at - length;
  });
  let body = Buffer.concat(strips);
  const entries = Object.entries({ 262: 1, ...tags, 273: offsets, 279: lengths }).map(([tag, value]) => {
    const [type, bytes] =
      typeof value === 'string' ? [2, Buffer.from(`${value}\0`)] : [4, put(4, ...[value].flat())];
    const field = bytes.length <= 4 ? Buffer.concat([bytes], 4) : put(4, 8 + body.length);
    if (bytes.length > 4) body = Buffer.concat([body, bytes]);
    return Buffer.concat([put(2, Number(tag), type), put(4, bytes.length / (type === 2 ? 1 : 4)), field]);
  });
  const start = [Buffer.from(isBigEndian ? 'MM' : 'II'), put(2, 42), put(4, 8 + body.length)];
  return Buffer.concat([...start, body, put(2, entries.length), ...entries, put(4, 0)]);
}
