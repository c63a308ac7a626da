// Where values live, and how they are loaded and stored.
import {
  type ArrayType,
  alignOf,
  elementOf,
  isNumeric,
  lengthOf,
  type NumericType,
  numeric,
  type ScalarKind,
  type Span,
  type StructType,
  scalarCountOf,
  scalarsBefore,
  strideOf,
  type Type,
  type Variable,
} from '@trefoil/wgsl';
import { hasShadow } from '../run/shadow.js';
import { isLiteral, type Writer } from './writer.js';

/** `outside` is 0, or the number that `G.outside` gave for an index on the way here. Such an index is clamped. */
export type Place =
  | { kind: 'registers'; names: string[] }
  /** An invocation's own list of scalars. */
  | { kind: 'list'; list: string; offset: string; outside: string }
  /** `offset` is in bytes. A component has that of its vector too. */
  | { kind: 'memory'; variable: Variable; offset: string; outside: string; vector?: string | undefined };

/** A small value is its scalars, and a texture or a sampler one name. A large value is a list that nothing changes. A pointer is a place. */
export type Value = string[] | Place;

const MOST_IN_REGISTERS = 16;

export function isSmall(type: Type): boolean {
  return scalarCountOf(type) <= MOST_IN_REGISTERS;
}

export function listAt(list: string, offset = 0): Place & { kind: 'list' } {
  return { kind: 'list', list, offset: String(offset), outside: '0' };
}

export function newList(writer: Writer, type: Type): Place & { kind: 'list' } {
  return listAt(writer.temporary(`new Array(${scalarCountOf(type)}).fill(0)`));
}

/** What is known of a value only at run time. */
export function fieldsOf(value: Value): string[] {
  if (Array.isArray(value)) return value;
  if (value.kind === 'registers') return value.names;
  return [value.offset, value.outside, ...(value.kind === 'list' ? [value.list] : [])];
}

export function withFields(value: Value, fields: string[]): Value {
  const [offset, outside, list] = fields;
  if (Array.isArray(value)) return fields;
  return value.kind === 'memory' ? { ...value, offset, outside } : { kind: 'list', list, offset, outside };
}

function plus(a: string, b: string | number): string {
  if (String(b) === '0') return a;
  return isLiteral(a) && isLiteral(String(b)) ? String(Number(a) + Number(b)) : `${a} + ${b}`;
}

function moved(
  writer: Writer,
  place: Place & { offset: string },
  by: string | number,
): Place & { offset: string } {
  const offset = plus(place.offset, by);
  return { ...place, offset: offset.includes(' ') ? writer.temporary(offset) : offset };
}

export function memberAt(writer: Writer, place: Place, type: StructType, member: number): Place {
  const start = scalarsBefore(type, member);
  if (place.kind === 'registers')
    return { ...place, names: place.names.slice(start, scalarsBefore(type, member + 1)) };
  return moved(writer, place, place.kind === 'list' ? start : type.members[member].offset);
}

/** `index` is within bounds, and for registers a literal. */
export function elementAt(writer: Writer, place: Place, type: ArrayType | NumericType, index: string): Place {
  const count = scalarCountOf(elementOf(type));
  if (place.kind === 'registers')
    return { ...place, names: place.names.slice(+index * count, (+index + 1) * count) };
  const step = place.kind === 'list' ? count : strideOf(type);
  const element = moved(
    writer,
    place,
    isLiteral(index) ? Number(index) * step : writer.temporary(`${index} * ${step}`),
  );
  return element.kind === 'memory' && type.kind === 'vector' ? { ...element, vector: place.offset } : element;
}

export function lengthAt(writer: Writer, place: Place, type: ArrayType | NumericType): string {
  const length = lengthOf(type);
  if (length !== undefined || place.kind !== 'memory') return String(length);
  return writer.temporary(
    `((${writer.unit.bound(place.variable)}bytes - ${place.offset}) / ${strideOf(type)}) | 0`,
  );
}

/** The scalars and vectors of a small type. The memory model knows nothing smaller than these. */
function cellsOf(type: Type, offset = 0): { offset: number; type: NumericType }[] {
  if (type.kind === 'struct')
    return type.members.flatMap((member) => cellsOf(member.type, offset + member.offset));
  if (type.kind !== 'array' && type.kind !== 'matrix') return isNumeric(type) ? [{ offset, type }] : [];
  const elements = Array.from({ length: lengthOf(type) ?? 0 }, (_, i) => offset + i * strideOf(type));
  return elements.flatMap((own) => cellsOf(elementOf(type), own));
}

function slotsOf(place: Place & { kind: 'memory' }, type: Type): { at: string; kind: ScalarKind }[] {
  return cellsOf(type).flatMap(({ offset, type: { scalar, rows } }) =>
    Array.from({ length: rows }, (_, row) => ({
      at: plus(place.offset, offset + row * alignOf(numeric(scalar))),
      kind: scalar,
    })),
  );
}

/** The element of one of a variable's typed arrays. */
export function wordAt(memory: string, kind: ScalarKind, at: string): string {
  return kind === 'f16'
    ? `${memory}u16[(${at}) >>> 1]`
    : `${memory}${kind === 'bool' ? 'u32' : kind}[(${at}) >>> 2]`;
}

function noteAccess(
  writer: Writer,
  kind: 'read' | 'write',
  place: Place & { kind: 'memory' },
  type: Type,
  span: Span,
): void {
  const { variable, vector, offset: start, outside } = place;
  if (!hasShadow(variable) || type.kind === 'atomic') return;
  const site = writer.unit.site({ kind, span, variable, isComponent: vector !== undefined });
  const calls = cellsOf(type).map(
    ({ offset }) =>
      `${writer.unit.bound(variable)}shadow.${kind}(${plus(vector ?? start, offset)}, I.mark | ${site});`,
  );
  writer.emit(`if (${outside} === 0) { ${calls.join(' ')} }`);
}

function loadFromMemory(writer: Writer, place: Place & { kind: 'memory' }, type: Type, span: Span): string[] {
  const memory = writer.unit.bound(place.variable);
  noteAccess(writer, 'read', place, type, span);
  return slotsOf(place, type).map(({ at, kind }) => {
    const word = writer.temporary(wordAt(memory, kind, at));
    const value = kind === 'f16' ? writer.apply('fromBits', kind, word) : word;
    if (kind === 'f32')
      writer.emit(`if (${value} !== ${value}) ${value} = new NanBits(${wordAt(memory, 'u32', at)});`);
    if (writer.unit.hasShuffles && place.variable.space === 'workgroup')
      writer.emit(`${value} = ${memory}.indeterminate.get(${at}) ?? ${value};`);
    return value;
  });
}

function storeInMemory(
  writer: Writer,
  place: Place & { kind: 'memory' },
  type: Type,
  scalars: string[],
  span: Span,
): void {
  const memory = writer.unit.bound(place.variable);
  noteAccess(writer, 'write', place, type, span);
  for (const [i, { at, kind }] of slotsOf(place, type).entries()) {
    // Nothing may ever read it there.
    const isKept = writer.unit.hasShuffles && place.variable.space === 'workgroup';
    const value = isKept
      ? writer.temporary(`${memory}.keep(${at}, ${scalars[i]})`)
      : writer.used(scalars[i], span, 'stored');
    const store = `${wordAt(memory, kind, at)} = ${kind === 'f16' ? writer.apply('toBits', kind, value) : value};`;
    const mayHaveBits = kind === 'f32' && !isLiteral(value);
    writer.emit(
      mayHaveBits
        ? `if (typeof ${value} === 'object') ${wordAt(memory, 'u32', at)} = ${value}.bits; else ${store}`
        : store,
    );
  }
}

function copy(writer: Writer, to: Place, from: Place, type: Type, span: Span): void {
  if (isSmall(type)) {
    store(writer, to, type, load(writer, from, type, span), span);
  } else if (type.kind === 'struct') {
    for (const [i, member] of type.members.entries())
      copy(writer, memberAt(writer, to, type, i), memberAt(writer, from, type, i), member.type, span);
  } else if (type.kind === 'array') {
    const i = writer.unit.name('i');
    writer.scope(`for (let ${i} = 0; ${i} < ${type.count}; ${i}++)`, () =>
      copy(writer, elementAt(writer, to, type, i), elementAt(writer, from, type, i), type.element, span),
    );
  }
}

export function load(writer: Writer, place: Place, type: Type, span: Span): Value {
  if (!isSmall(type)) {
    const list = newList(writer, type);
    copy(writer, list, place, type, span);
    return list;
  }
  if (place.kind === 'registers') return place.names.map((name) => writer.temporary(name));
  const scalars =
    place.kind === 'memory'
      ? loadFromMemory(writer, place, type, span)
      : scalarsOf(place, type).map((code) => writer.temporary(code));
  if (writer.unit.readsZeroOutside) writer.emit(`if (${place.outside} !== 0) ${scalars.join(' = ')} = 0;`);
  return scalars;
}

/** A write out of bounds is dropped. */
export function unlessOutside(
  writer: Writer,
  { outside }: Place & { outside: string },
  write: () => void,
): void {
  writer.scope(outside === '0' ? '' : `if (${outside} !== 0) G.writeOutside(${outside}); else`, write);
}

export function store(writer: Writer, place: Place, type: Type, value: Value, span: Span): void {
  if (!Array.isArray(value)) {
    copy(writer, place, value, type, span);
  } else if (place.kind === 'memory') {
    unlessOutside(writer, place, () => storeInMemory(writer, place, type, value, span));
  } else {
    const targets = place.kind === 'list' ? scalarsOf(place, type) : place.names;
    const assign = (): void => writer.emit(targets.map((target, i) => `${target} = ${value[i]};`).join(' '));
    if (place.kind === 'list') unlessOutside(writer, place, assign);
    else assign();
  }
}

function scalarsOf({ list, offset }: Place & { kind: 'list' }, type: Type): string[] {
  return Array.from({ length: scalarCountOf(type) }, (_, i) => `${list}[${plus(offset, i)}]`);
}
