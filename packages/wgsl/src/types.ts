// WGSL's types, and how they lie in memory.

export type ScalarKind = 'bool' | 'i32' | 'u32' | 'f32' | 'f16' | 'abstract-int' | 'abstract-float';
export type AddressSpace =
  'function' | 'private' | 'workgroup' | 'uniform' | 'storage' | 'immediate' | 'handle';

/** A vector is one column. */
export interface NumericType {
  kind: 'scalar' | 'vector' | 'matrix' | 'atomic';
  scalar: ScalarKind;
  rows: number;
  columns: number;
}

export interface ArrayType {
  kind: 'array';
  element: Type;
  /** Undefined where the binding decides. */
  count: number | undefined;
}

export interface Member {
  name: string;
  type: Type;
  /** In bytes. */
  offset: number;
}

export interface StructType {
  kind: 'struct';
  name: string;
  members: Member[];
  size: number;
  align: number;
}

export interface TextureType {
  kind: 'texture';
  /** Such as `texture_storage_2d`. */
  name: string;
  /** As WebGPU names a view's. */
  dimension: '1d' | '2d' | '2d-array' | '3d' | 'cube' | 'cube-array';
  scalar: ScalarKind;
  isDepth: boolean;
  storage: { format: string; access: string } | undefined;
}

export type Type =
  | NumericType
  | ArrayType
  | StructType
  | TextureType
  | { kind: 'pointer'; pointee: Type }
  | { kind: 'sampler'; isComparison: boolean }
  | { kind: 'void' };

export const VOID: Type = { kind: 'void' };

export function numeric(scalar: ScalarKind, rows = 1, columns = 1): NumericType {
  if (columns > 1) return { kind: 'matrix', scalar, rows, columns };
  return { kind: rows > 1 ? 'vector' : 'scalar', scalar, rows, columns };
}

export function isNumeric(type: Type): type is NumericType {
  return 'rows' in type;
}

export function isFloat(kind: ScalarKind): boolean {
  return kind === 'f32' || kind === 'f16' || kind === 'abstract-float';
}

function roundUp(bytes: number, multiple: number): number {
  return Math.ceil(bytes / multiple) * multiple;
}

export function alignOf(type: Type): number {
  if (isNumeric(type)) return (type.scalar === 'f16' ? 2 : 4) * (type.rows === 3 ? 4 : type.rows);
  if (type.kind === 'array') return alignOf(type.element);
  return type.kind === 'struct' ? type.align : 1;
}

/** In bytes. An array that the binding sizes counts as one element, which is the least that it may have. */
export function sizeOf(type: Type): number {
  if (type.kind === 'array' || type.kind === 'matrix') return strideOf(type) * (lengthOf(type) ?? 1);
  if (isNumeric(type)) return type.rows * alignOf(numeric(type.scalar));
  return type.kind === 'struct' ? type.size : 0;
}

export function structOf(
  name: string,
  fields: readonly { name: string; type: Type; align?: number | undefined; size?: number | undefined }[],
): StructType {
  let [end, widest] = [0, 1];
  const members = fields.map(({ name: own, type, align = alignOf(type), size = sizeOf(type) }) => {
    const offset = roundUp(end, align);
    [end, widest] = [offset + size, Math.max(widest, align)];
    return { name: own, type, offset };
  });
  return { kind: 'struct', name, members, size: roundUp(end, widest), align: widest };
}

/** What an index gives of an array, a matrix or a vector. */
export function elementOf(type: ArrayType | NumericType): Type {
  return type.kind === 'array' ? type.element : numeric(type.scalar, type.kind === 'matrix' ? type.rows : 1);
}

export function lengthOf(type: ArrayType | NumericType): number | undefined {
  if (type.kind === 'array') return type.count;
  return type.kind === 'matrix' ? type.columns : type.rows;
}

export function strideOf(type: ArrayType | NumericType): number {
  return roundUp(sizeOf(elementOf(type)), alignOf(elementOf(type)));
}

/** A value is a flat list of this many scalars: members in order, and a matrix by columns. */
export function scalarCountOf(type: Type): number {
  if (isNumeric(type)) return type.rows * type.columns;
  if (type.kind === 'array') return scalarCountOf(type.element) * (type.count ?? Number.POSITIVE_INFINITY);
  return type.kind === 'struct' ? scalarsBefore(type, type.members.length) : 0;
}

export function scalarsBefore({ members }: StructType, member: number): number {
  return members.slice(0, member).reduce((count, { type }) => count + scalarCountOf(type), 0);
}

/** The scalars, vectors, matrices and atomics that a type is made of, in order. An array gives those of one element. */
export function leavesOf(type: Type): NumericType[] {
  if (type.kind === 'array') return leavesOf(type.element);
  if (type.kind === 'struct') return type.members.flatMap((member) => leavesOf(member.type));
  return isNumeric(type) ? [type] : [];
}

/** The array at a type's end that the binding sizes, and where it starts. */
export function runtimeArrayOf(type: Type): { offset: number; stride: number } | undefined {
  const { type: last, offset } =
    type.kind === 'struct' ? type.members[type.members.length - 1] : { type, offset: 0 };
  return last.kind === 'array' && last.count === undefined ? { offset, stride: strideOf(last) } : undefined;
}

/** As WGSL writes it. Two types are the same if their names are. */
export function nameOf(type: Type): string {
  switch (type.kind) {
    case 'scalar':
      return type.scalar;
    case 'vector':
      return `vec${type.rows}<${type.scalar}>`;
    case 'matrix':
      return `mat${type.columns}x${type.rows}<${type.scalar}>`;
    case 'atomic':
      return `atomic<${type.scalar}>`;
    case 'array':
      return `array<${nameOf(type.element)}${type.count === undefined ? '' : `, ${type.count}`}>`;
    case 'pointer':
      return `ptr<${nameOf(type.pointee)}>`;
    case 'struct':
    case 'texture':
      return type.name;
    default:
      return type.kind;
  }
}
