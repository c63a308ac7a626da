// sharp takes any extra band of a TIFF for alpha, and does not pass on the tag that says what it is.

const EXTRA_SAMPLES = 338;
const UNSPECIFIED = 0;

/** Whether the first page's extra bands are all declared as plain data. sharp has already read this header. */
export function declaresNoAlpha({ buffer, byteOffset, byteLength }: Uint8Array): boolean {
  const view = new DataView(buffer, byteOffset, byteLength);
  const isLittleEndian = view.getUint8(0) === 0x49;
  const short = (at: number): number => view.getUint16(at, isLittleEndian);
  // BigTIFF widens counts and offsets to 8 bytes.
  const wordBytes = short(2) === 43 ? 8 : 4;
  const word = (at: number): number =>
    wordBytes === 8 ? Number(view.getBigUint64(at, isLittleEndian)) : view.getUint32(at, isLittleEndian);

  const directory = word(wordBytes);
  const [entryCount, firstEntry] =
    wordBytes === 8 ? [word(directory), directory + 8] : [short(directory), directory + 2];
  for (let i = 0; i < entryCount; i++) {
    const entry = firstEntry + i * (4 + 2 * wordBytes);
    if (short(entry) !== EXTRA_SAMPLES) continue;
    const [count, field] = [word(entry + 4), entry + 4 + wordBytes];
    const values = 2 * count <= wordBytes ? field : word(field);
    return Array.from({ length: count }, (_, band) => short(values + 2 * band)).every(
      (kind) => kind === UNSPECIFIED,
    );
  }
  return false;
}
