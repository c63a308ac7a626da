// Where the wrong elements lie.
import { type Comparison, shareAt } from '../contract/comparison.js';

/** The largest power of two such that all positions are within `reach` of a multiple, if that says something. */
function seamOf(positions: number[], length: number): number | undefined {
  for (let step = 2 ** Math.floor(Math.log2(length - 1)); step >= 8; step /= 2) {
    const reach = Math.min(4, step / 4);
    const seams = new Set(positions.map((position) => Math.round(position / step)));
    const isNear = (position: number): boolean => (position + reach) % step < 2 * reach;
    const inner = [...seams].filter((seam) => seam > 0 && seam * step < length - reach);
    if (positions.every(isNear) && inner.length >= 2) return step;
  }
  return undefined;
}

/** `positions` ascend. */
function alongOneAxis(noun: string, positions: number[], length: number): string | undefined {
  if (length < 8) return undefined;
  const [first, last] = [positions[0], positions[positions.length - 1]];
  const counted = (count: number): string => (count === 1 ? noun : `${count} ${noun}s`);
  if (length - first <= length / 4) return `only the last ${counted(length - first)}`;
  if (last < length / 4) return `only the first ${counted(last + 1)}`;
  const step = seamOf(positions, length);
  return step === undefined ? undefined : `only ${noun}s at the seams between tiles of ${step}`;
}

export function placesOf(comparison: Comparison): string[] {
  const { name, truth, width, isNorm } = comparison;
  const wrong: number[] = [];
  for (let index = 0; index < truth.length; index++) if (shareAt(comparison, index) > 1) wrong.push(index);
  if (wrong.length === 0 || (isNorm && wrong.length > truth.length / 4)) return [];
  if (width === undefined) {
    const place = alongOneAxis('element', wrong, truth.length);
    return place ? [`wrong in ${place} of ${name}, which has ${truth.length}`] : [];
  }

  const height = truth.length / width;
  const ascending = (positions: number[]): number[] => [...new Set(positions)].sort((a, b) => a - b);
  const [xs, ys] = [wrong.map((index) => index % width), wrong.map((index) => Math.floor(index / width))];
  const depth = xs.reduce(
    (most, x, i) => Math.max(most, 1 + Math.min(x, ys[i], width - 1 - x, height - 1 - ys[i])),
    0,
  );
  const places = [alongOneAxis('column', ascending(xs), width), alongOneAxis('row', ascending(ys), height)];
  const found = places.filter((place) => place !== undefined);
  if (found.length === 0 && 4 * wrong.length >= width + height && 4 * depth <= Math.min(width, height))
    found.push(`only border pixels, up to ${depth} from the edge`);
  return found.map((place) => `wrong in ${place} (seen at ${width} × ${height})`);
}
