// Reads back what a shader left: its outputs, its inputs and the guard bands.
import {
  ELEMENT_ARRAYS,
  type ElementArray,
  type ElementType,
  elementTypeOf,
  STORED_ARRAYS,
  type StoredType,
} from '@trefoil/core';
import type { Session } from '@trefoil/runtime-webgpu';
import { firstChange, modification, type Outcome } from '../check/runner.js';
import type { Failure } from '../contract/failure.js';
import { POISON } from './launch.js';
import type { Bound, Recorder } from './recorder.js';

/** A u32 input may bound a loop, which poison would make all but endless. */
export function guardWordOf({ data }: Bound, isZeroed: boolean): number {
  return isZeroed || (data && elementTypeOf(data) === 'u32') ? 0 : POISON;
}

async function overruns(
  session: Session,
  recorder: Recorder,
  written: Bound[],
  isZeroed: boolean,
): Promise<Failure[]> {
  const starts = [0];
  for (const { boundBytes, dataBytes } of written)
    starts.push(starts[starts.length - 1] + boundBytes - dataBytes);
  const total = starts[written.length];
  const gathered = session.buffer('guard bands', total);
  for (const [i, { buffer, dataBytes }] of written.entries())
    recorder.copy(buffer, dataBytes, gathered, starts[i], starts[i + 1] - starts[i]);
  recorder.flush();
  const words = new Uint32Array(await session.read(gathered, total));
  return written.flatMap((bound, i): Failure[] => {
    const guard = guardWordOf(bound, isZeroed);
    const at = words.subarray(starts[i] / 4, starts[i + 1] / 4).findIndex((word) => word !== guard);
    const [name, length] = [bound.name, bound.dataBytes / 4];
    const message = `the shader wrote past the end of ${name}: to word ${length + at}, though it has ${length}`;
    return at < 0 ? [] : [{ message, kind: 'out-of-bounds', output: name, index: length + at }];
  });
}

function wideTypeOf(type: StoredType): ElementType {
  return type === 'u8' || type === 'u16' ? 'u32' : type;
}

export async function inspect(
  session: Session,
  recorder: Recorder,
  buffers: ReadonlyMap<string, Bound>,
  isZeroed: boolean,
): Promise<Outcome> {
  const written = [...buffers.values()].filter(({ type, role }) => type === 'storage' && role !== 'params');
  const failures = await overruns(session, recorder, written, isZeroed);
  const read = async (name: string, type: ElementType, length: number): Promise<ElementArray> => {
    const array = new ELEMENT_ARRAYS[type](length);
    await session.readInto(array, (buffers.get(name) as Bound).buffer);
    return array;
  };
  const [output, notes]: [Record<string, unknown>, string[]] = [{}, []];
  for (const { name, data, dataBytes, elementType, lengthBuffer } of written) {
    if (data) {
      const type = elementTypeOf(data);
      failures.push(
        ...modification(
          name,
          firstChange(new ELEMENT_ARRAYS[type](data), await read(name, type, data.length)),
        ),
      );
    }
    if (!elementType) continue;
    const type = wideTypeOf(elementType);
    const room = dataBytes / ELEMENT_ARRAYS[type].BYTES_PER_ELEMENT;
    const length = lengthBuffer ? (await read(lengthBuffer, 'u32', 1))[0] : room;
    if (length > room) {
      const message = `${lengthBuffer} is ${length}, but no right ${name} has more than ${room} elements here`;
      return { failures: [{ message, kind: 'bad-output', output: name }, ...failures] };
    }
    const elements = await read(name, type, length);
    const unwritten = new Uint32Array(elements.buffer).indexOf(POISON);
    if (unwritten >= 0)
      notes.push(
        `word ${unwritten} of ${name} is poison: it was never written, or comes from something that was not`,
      );
    output[name] = type === elementType ? elements : new STORED_ARRAYS[elementType](elements);
  }
  return { output, failures, notes };
}
