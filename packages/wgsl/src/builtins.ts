// The types of the built-in functions that reach beyond their arguments: to memory, textures or other invocations.
import { noOverload } from './overloads.js';
import type { Expression } from './program.js';
import { type Span, WgslError } from './source.js';
import { numeric, structOf, type TextureType, type Type, VOID } from './types.js';
import { coerceKind, concrete } from './values.js';

const ATOMIC = /^atomic(Load|Store|Add|Sub|Max|Min|And|Or|Xor|Exchange|CompareExchangeWeak)$/;
const SUBGROUP =
  /^(subgroup((Exclusive|Inclusive)?(Add|Mul)|All|And|Any|Broadcast(First)?|Max|Min|Or|Shuffle(Down|Up|Xor)?|Xor)|quad(Broadcast|Swap(Diagonal|X|Y)))$/;
const FRAGMENT_ONLY = /^(dpd[xy]|fwidth)(Coarse|Fine)?$|^textureSample(Bias|Compare)?$/;

const FIXED: Readonly<Record<string, Type>> = {
  workgroupBarrier: VOID,
  storageBarrier: VOID,
  textureBarrier: VOID,
  arrayLength: numeric('u32'),
  subgroupBallot: numeric('u32', 4),
  subgroupElect: numeric('bool'),
};

function textureResult(name: string, { dimension, scalar, isDepth }: TextureType): Type | undefined {
  if (name === 'textureStore') return VOID;
  if (name === 'textureDimensions')
    return numeric('u32', dimension === '1d' ? 1 : dimension === '3d' ? 3 : 2);
  if (/^textureNum(Layers|Levels|Samples)$/.test(name)) return numeric('u32');
  if (/^textureGather(Compare)?$/.test(name)) return numeric(scalar, 4);
  const isTexel = /^texture(Load|Sample(Level|Grad|CompareLevel|BaseClampToEdge))$/.test(name);
  return isTexel ? numeric(scalar, isDepth ? 1 : 4) : undefined;
}

/** Undefined if there is no such function. */
export function applyBuiltin(name: string, given: Expression[], span: Span): Expression | undefined {
  if (FRAGMENT_ONLY.test(name)) throw new WgslError(`${name} cannot be used in a compute stage`, span);
  const call = (type: Type, args = given.map(concrete)): Expression => ({
    kind: 'builtin',
    name,
    type,
    args,
    span,
  });
  if (Object.hasOwn(FIXED, name)) return call(FIXED[name]);
  const [first, ...rest] = given;
  const pointee = first?.type.kind === 'pointer' ? first.type.pointee : undefined;

  if (ATOMIC.test(name)) {
    if (pointee?.kind !== 'atomic') throw noOverload(name, given, span);
    const old = numeric(pointee.scalar);
    const args = [first, ...rest.map((arg) => coerceKind(arg, old.scalar))];
    if (name !== 'atomicCompareExchangeWeak') return call(name === 'atomicStore' ? VOID : old, args);
    const members = [
      { name: 'old_value', type: old },
      { name: 'exchanged', type: numeric('bool') },
    ];
    return call(structOf(`__atomic_compare_exchange_result_${old.scalar}`, members), args);
  }
  if (name === 'workgroupUniformLoad' && pointee)
    return call(pointee.kind === 'atomic' ? numeric(pointee.scalar) : pointee);
  if (SUBGROUP.test(name) && first) return call(concrete(first).type);
  const texture = given.map(({ type }) => type).find((type) => type.kind === 'texture');
  const result = texture && textureResult(name, texture);
  if (!result) return undefined;
  return call(
    result,
    given.map((arg, i) =>
      result === VOID && i === rest.length ? coerceKind(arg, texture.scalar) : concrete(arg),
    ),
  );
}
