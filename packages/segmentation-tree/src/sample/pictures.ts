// The CUDA sample's files, byte for byte.
import type { Image, SampleFile } from '@trefoil/core';
import type { SegmentationTree } from '../types.js';

/** A middle-square generator, which soon falls into a cycle of 133. So touching segments may share a colour. */
function createColours(): () => number {
  let state = 72191;
  return () => {
    const square = Math.imul(state, state);
    const text = square < 0 ? `-${String(-square).padStart(9, '0')}` : String(square).padStart(10, '0');
    state = Number(text.slice(3, 8));
    return state % 256;
  };
}

export function* levelFiles({ width, height }: Image, tree: SegmentationTree): Generator<SampleFile> {
  const nextColour = createColours();
  const header = new TextEncoder().encode(`P6\n${width}\n${height}\n255\n`);
  const digits = String(tree.segmentCounts.length).length;
  for (const [level, count] of tree.segmentCounts.entries()) {
    const colours = new Uint8Array(3 * count).map(nextColour);
    const labels = tree.labels(level);
    const bytes = new Uint8Array(header.length + 3 * labels.length);
    bytes.set(header);
    for (let pixel = 0, at = header.length; pixel < labels.length; pixel++) {
      for (let channel = 0; channel < 3; channel++) bytes[at++] = colours[3 * labels[pixel] + channel];
    }
    yield { name: `level_${String(level).padStart(digits, '0')}.ppm`, bytes };
  }
}
