// Calls of the built-in functions that reach memory, textures or other invocations.
import { type ArrayType, type Expression, type NumericType, rootOf, scalarCountOf } from '@trefoil/wgsl';
import { TEXTURE_FUNCTIONS } from '../textures/functions.js';
import { lengthAt, load, type Place, unlessOutside, type Value, wordAt } from './places.js';
import type { Writer } from './writer.js';

type Call = Expression & { kind: 'builtin' };

const UPDATES: Readonly<Record<string, string>> = {
  Add: '+',
  Sub: '-',
  Max: 'max',
  Min: 'min',
  And: '&',
  Or: '|',
  Xor: '^',
};

/** Atomics cannot race, so they leave no shadow. Those on storage are where a workgroup may be held back, to see who waits for it. */
function atomic(writer: Writer, call: Call, [pointer, ...operands]: Value[], isUsed: boolean): Value {
  const place = pointer as Place & { kind: 'memory' };
  const { scalar } = (call.args[0].type as { pointee: NumericType }).pointee;
  const [operation, { variable, offset }] = [call.name.slice('atomic'.length), place];
  const word = wordAt(writer.unit.bound(variable), scalar, offset);
  const site =
    variable.space === 'storage' ? writer.unit.site({ kind: 'atomic', span: call.span, variable }) : -1;
  const [first, second] = operands.map((own) => writer.used((own as string[])[0], call.span, 'stored'));
  const hold = (): void => writer.stopAt(site, `G.holdsAt(${site})`);

  // A workgroup is held before it tells others something, and after it takes a ticket or a lock.
  if (site >= 0 && first && !isUsed) hold();
  const old = writer.temporary(word);
  if (site >= 0 && isUsed) writer.emit(`G.poll(I, ${site}, ${offset});`);
  if (!first) return [old];
  const matches = second && writer.apply('==', scalar, old, first);
  const updated = operation in UPDATES ? writer.apply(UPDATES[operation], scalar, old, first) : first;
  const next = matches ? writer.apply('select', scalar, old, second, matches) : updated;
  unlessOutside(writer, place, () => {
    writer.emit(`${word} = ${next};`);
    if (site >= 0) writer.emit(`if (${next} !== ${old}) G.publish(I, ${site}, ${offset});`);
  });
  if (site >= 0 && isUsed) hold();
  return matches ? [old, matches] : [old];
}

function scalarsIn(writer: Writer, list: string, { type }: Call): string[] {
  return Array.from({ length: scalarCountOf(type) }, (_, i) => writer.temporary(`${list}[${i}]`));
}

export function builtin(writer: Writer, call: Call, args: Value[], isUsed: boolean): Value {
  const { name, span, type } = call;
  const barrier = (own: string): void =>
    writer.stopAt(writer.unit.site({ kind: 'barrier', span, name: own }));
  if (name.startsWith('atomic')) return atomic(writer, call, args, isUsed);
  if (name === 'arrayLength')
    return [lengthAt(writer, args[0] as Place, (call.args[0].type as { pointee: ArrayType }).pointee)];
  if (name.endsWith('Barrier')) {
    barrier(name);
    return [];
  }
  if (name === 'workgroupUniformLoad') {
    barrier(name);
    const value = load(
      writer,
      args[0] as Place,
      (call.args[0].type as { pointee: NumericType }).pointee,
      span,
    );
    barrier(name);
    return value;
  }
  if (name.startsWith('texture')) {
    const root = rootOf(call.args[0]);
    const variable = root.kind === 'variable' ? root.variable : undefined;
    const site = writer.unit.site({ kind: name === 'textureStore' ? 'write' : 'read', span, variable });
    const lists = (args as string[][]).map(
      (arg) => `[${arg.map((own) => writer.used(own, span, `given to ${name}`))}]`,
    );
    const run = writer.unit.external(TEXTURE_FUNCTIONS[name]);
    return scalarsIn(
      writer,
      writer.temporary(`${run}({ workgroup: G, invocation: I, site: ${site} }, ${lists})`),
      call,
    );
  }
  const [value = [], [other] = ['0']] = args as string[][];
  writer.emit(`I.depth = ${writer.mark()}; I.operand = [${value}]; I.other = ${other};`);
  writer.stopAt(writer.unit.site({ kind: 'subgroup', span, name, scalar: (type as NumericType).scalar }));
  return scalarsIn(writer, 'I.result', call);
}
