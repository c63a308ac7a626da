// The types that WGSL predeclares.
import { numeric, type ScalarKind, type TextureType, type Type } from './types.js';
import { kindOf, SUFFIXES } from './values.js';

/** The arguments between a name's angle brackets, each read as what it should be. */
export interface Template {
  length: number;
  type(index: number): Type;
  count(index: number): number;
  word(index: number): string;
}

const SHAPE = /^(?:vec|mat([234])x)([234])([iufh])?$/;
const TEXTURE = /^texture_(storage_|depth_)?(1d|2d|2d_array|3d|cube|cube_array|external)$/;

/** Of a vector or a matrix, by its name. */
export function shapeOf(name: string): [rows: number, columns: number] | undefined {
  const [, columns = 1, rows] = SHAPE.exec(name) ?? [];
  return rows ? [Number(rows), Number(columns)] : undefined;
}

function textureType(name: string, template: Template): TextureType | undefined {
  const [, family, shape] = TEXTURE.exec(name) ?? [];
  if (!shape) return undefined;
  const storage = family === 'storage_' ? { format: template.word(0), access: template.word(1) } : undefined;
  let scalar: ScalarKind = 'f32';
  if (storage?.format.endsWith('int')) scalar = storage.format.endsWith('uint') ? 'u32' : 'i32';
  else if (!storage && template.length > 0) scalar = kindOf(template.type(0)) ?? scalar;
  const dimension = (shape === 'external' ? '2d' : shape.replace('_', '-')) as TextureType['dimension'];
  return { kind: 'texture', name, dimension, scalar, isDepth: family === 'depth_', storage };
}

/** Undefined for any other name, and for one such as `vec2` that lacks its template. */
export function predeclaredType(name: string, template: Template): Type | undefined {
  if (/^(bool|[iuf]32|f16)$/.test(name)) return numeric(name as ScalarKind);
  if (/^sampler(_comparison)?$/.test(name)) return { kind: 'sampler', isComparison: name !== 'sampler' };
  const [shape, suffix] = [shapeOf(name), SHAPE.exec(name)?.[3]];
  if (shape && suffix) return numeric(SUFFIXES[suffix], ...shape);
  if (name.startsWith('texture_')) return textureType(name, template);
  if (template.length === 0) return undefined;
  if (name === 'ptr') return { kind: 'pointer', pointee: template.type(1) };
  if (name === 'array')
    return {
      kind: 'array',
      element: template.type(0),
      count: template.length > 1 ? template.count(1) : undefined,
    };
  if (!shape && name !== 'atomic') return undefined;
  const element = template.type(0);
  if (element.kind !== 'scalar') return undefined;
  return shape ? numeric(element.scalar, ...shape) : { ...element, kind: 'atomic' };
}
