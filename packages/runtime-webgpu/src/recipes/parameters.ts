// Packs the parameters of a recipe's steps into one uniform buffer.
import type { Chunk, Parameters, Step } from './recipe.js';
import type { Layout } from './shader.js';

export interface Packed {
  words: Uint32Array<ArrayBuffer>;
  /** For each field that is a chunk's count: its word, and the chunk's start and count. */
  counts: number[];
}

/** Each step has this many bytes, the usual alignment and the largest that WebGPU allows a device to ask for. */
export const PARAMETER_BYTES = 256;

/** `changes` take the place of the fields of their names, in the steps that have them. */
export function packParameters(steps: readonly Step[], changes: Parameters = {}): Packed {
  const words = new Uint32Array((steps.length * PARAMETER_BYTES) / 4);
  const [floats, counts] = [new Float32Array(words.buffer), [] as number[]];
  for (const [i, { shader, parameters = {} }] of steps.entries()) {
    const pack = (layout: Layout | undefined, fields: Parameters): void => {
      for (const [name, planned] of Object.entries(fields)) {
        const [place, value] = [layout?.[name], changes[name] ?? planned];
        if (!place) throw new Error(`the shader "${shader.label}" has no parameter ${name}`);
        if (!Array.isArray(place)) {
          pack(place as Layout, value as Parameters);
          continue;
        }
        const at = (i * PARAMETER_BYTES) / 4 + place[0];
        const { start, count } = value as Partial<Chunk>;
        if (start !== undefined) counts.push(at, start, count as number);
        (place[1] === 'f32' ? floats : words).set([count ?? value].flat() as number[], at);
      }
    };
    pack(shader.parameters, parameters);
  }
  return { words, counts };
}
