import type { Format } from './formats.js';

/** One mip level, in rows without padding. `depth` counts layers too. */
export interface Level {
  width: number;
  height: number;
  depth: number;
  data: DataView;
}

/** The levels and layers that a view has. */
export interface View {
  format: Format;
  levels: readonly Level[];
}

export function texelCountOf({ levels: [{ width, height, depth }] }: View): number {
  return width * height * depth;
}

export function texelIndex({ width, height }: Level, x: number, y: number, z: number): number {
  return (z * height + y) * width + x;
}

export function texelAt({ format }: View, level: Level, x: number, y: number, z: number): number[] {
  return format.decode(level.data, texelIndex(level, x, y, z) * format.bytes);
}
