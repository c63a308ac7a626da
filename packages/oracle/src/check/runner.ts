import { messageOf, type NumericArray, show } from '@trefoil/core';
import type { Finding } from '@trefoil/sanitizer/reports';
import type { Failure } from '../contract/failure.js';
import { arraysIn, fieldsOf, isTypedArray, type Lengths } from '../contract/signature.js';
import type { DevicePort, PortContext } from '../contract/types.js';

/** What came of one call, before it is judged. */
export interface Outcome {
  output?: object;
  /** What the runner saw for itself. */
  failures: Failure[];
  /** Why the call could not be made, through no fault of the port's. */
  leftOut?: string;
  /** The end of what the port printed. */
  printed?: string;
  /** What may help to explain a failure. */
  notes?: string[];
  /** The sanitizer's. */
  findings?: Finding[];
}

/** `zeroed`: buffers start at zero, and not poisoned. `stalled`: some invocations are held up after each barrier. */
export type Variant = 'zeroed' | 'stalled';

export interface RunOptions {
  /** For all the inputs together. */
  limitMs: number;
  variant?: Variant | undefined;
  /** For each input, the most elements of each right output. One that is far longer need not be fetched. */
  lengths?: readonly Lengths[] | undefined;
  signal?: AbortSignal | undefined;
}

export interface Opened {
  /** The port's own rules on sizes. */
  supports?: string;
  /** The adapter, for a shader. */
  runsOn?: string;
  /** It computes on a GPU, and so in the signature's own types. */
  isOnDevice?: boolean | undefined;
  /** Why a shader can run on the sanitizer alone. */
  noAdapter?: string | undefined;
}

/** Calls a port, wherever it lives. */
export interface Runner<Input> {
  /** How many inputs to give `run` at once. The default is 1. */
  batchSize?: number;
  /** Those that it heeds. A runner that has any sets its port's memory anew for each call. */
  variants?: readonly Variant[];
  /** The same port on the sanitizer, or under another `tool`, once this runner is open. */
  sanitized?:
    | readonly { subgroupSize: number | 'none'; tool?: string; run: Runner<Input>['run'] }[]
    | undefined;
  /** Loads the port, and gives what it declares. */
  open?(options: RunOptions): Promise<Opened>;
  /** An outcome for each input in turn. It may end after one with failures. */
  run(inputs: readonly Input[], options: RunOptions): Promise<Outcome[]>;
  /** Ends the port's processes, and with them its state. A later run starts anew. */
  close?(): Promise<void>;
}

/** A typed array gets a buffer of its own, even if its first one is shared or holds more. */
export function copyOf<Fields extends object>(fields: Fields): Fields {
  const copy = (value: unknown): unknown =>
    isTypedArray(value) ? new (value.constructor as Uint8ArrayConstructor)(value) : structuredClone(value);
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, copy(value)])) as Fields;
}

/** The first element whose bits differ, so that a changed NaN or sign of zero counts; or −1. */
export function firstChange(before: ArrayBufferView, after: ArrayBufferView): number {
  const elementBytes = (before as Uint8Array).BYTES_PER_ELEMENT;
  const Units = elementBytes < 4 ? Uint8Array : Int32Array;
  const [old, now] = [before, after].map(({ buffer, byteOffset, byteLength }) =>
    byteLength === 0
      ? new Units()
      : new Units(buffer as ArrayBuffer, byteOffset, byteLength / Units.BYTES_PER_ELEMENT),
  );
  for (let i = 0; i < old.length; i++)
    if (old[i] !== now[i]) return Math.floor((i * Units.BYTES_PER_ELEMENT) / elementBytes);
  return -1;
}

export function modification(name: string, index: number): Failure[] {
  const message = `the input ${name} was modified, first at index ${index}`;
  return index < 0 ? [] : [{ message, kind: 'modified-input', index }];
}

export function timedOut(limitMs: number): Failure {
  return {
    message: `the port hangs: it gave no result in ${Math.round(limitMs / 100) / 10} s`,
    kind: 'timed-out',
  };
}

/** A port may throw anything, even what cannot be made a string. */
export function thrownText(error: unknown): string {
  try {
    return messageOf(error);
  } catch {
    return show(error);
  }
}

/** A device is opened only for a function that shows that it wants one. */
export function wantsDevice(port: DevicePort<never, unknown>): boolean {
  return (
    /^[^(=]*\((?:[^()]|\([^()]*\))*?,\s*\{[^}]*\bdevice\b/.test(String(port)) ||
    (port.length > 1 && /\bdevice\b/.test(String(port)))
  );
}

/** Node.js 20 has no `detached`, but it too throws on such an array's methods. */
function isDetached(array: NumericArray): boolean {
  try {
    array.at(0);
    return false;
  } catch {
    return true;
  }
}

/** Calls a function once, on a copy of the input. */
export async function callPort<Input extends object>(
  port: DevicePort<Input, unknown>,
  input: Input,
  context?: PortContext,
): Promise<Outcome> {
  const lent = copyOf(input);
  let output: unknown;
  try {
    output = await (context ? port({ ...lent }, context) : (port as (input: Input) => unknown)({ ...lent }));
  } catch (error) {
    return { failures: [{ message: `the port threw: ${thrownText(error)}`, kind: 'threw' }] };
  }
  if (typeof output !== 'object' || output === null) {
    const message = `the port returned ${show(output)}, not an object of outputs`;
    return { failures: [{ message, kind: 'bad-output', got: output }] };
  }
  const [detached] = arraysIn(output).find(([, array]) => isDetached(array)) ?? [];
  if (detached) {
    const message = `${detached} is detached: copy a mapped range with slice(0) before unmap(), and transfer no output`;
    return { failures: [{ message, kind: 'bad-output', output: detached }] };
  }
  const failures = arraysIn(input).flatMap(([name, before]) =>
    modification(name, firstChange(before, fieldsOf<ArrayBufferView>(lent)[name])),
  );
  return { output, failures };
}

/** Ends the wait, though not the work, at the limit or on an abort. */
export function withinLimit(outcome: Promise<Outcome>, { limitMs, signal }: RunOptions): Promise<Outcome> {
  return new Promise<Outcome>((resolve, reject) => {
    const giveUp = (): void => resolve({ failures: [timedOut(limitMs)] });
    const timer = setTimeout(giveUp, limitMs);
    signal?.addEventListener('abort', giveUp);
    outcome.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', giveUp);
    });
  });
}

/** A function in this thread. Nothing can stop one that never yields. */
export function functionRunner<Input extends object>(port: DevicePort<Input, unknown>): Runner<Input> {
  return { run: async ([input], options) => [await withinLimit(callPort(port, input), options)] };
}
