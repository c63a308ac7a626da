// What a device's objects share: its limits, its error scopes, and the line in which its work waits.
import { messageOf, show, TrefoilError } from '@trefoil/core';
import type { CompileOptions } from '../compile/index.js';
import type { CompiledShader } from '../compile/kernel.js';
import type { Launch } from '../run/dispatch.js';
import { ShadowPool } from '../run/shadow.js';
import type { Validate } from '../validator/index.js';
import type { Limits } from './constants.js';
import { GPUOutOfMemoryError, GPUValidationError, operationError } from './errors.js';

/** The sanitizer, as its devices see it. */
export interface Host extends CompileOptions {
  validate: Validate;
  run(
    label: string,
    kernel: CompiledShader,
    counts: readonly number[],
    resources: Launch['resources'],
    pool: ShadowPool,
  ): Promise<void>;
  noteUnsupported(message: string): void;
}

/** A call breaks one of WebGPU's rules. That is reported to an error scope, and never thrown to the caller. */
export class Invalid extends Error {}

export function need(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Invalid(message);
}

/** As Web IDL takes a size or an index. */
export function sizeArgument(name: string, value: unknown): number {
  const number = Math.trunc(Number(value));
  if (!(number >= 0 && number <= Number.MAX_SAFE_INTEGER))
    throw new TypeError(`${name} is ${show(value)}, but must be a whole number from 0`);
  return number;
}

type Filter = 'validation' | 'out-of-memory' | 'internal';

export class Context {
  readonly host: Host;
  readonly limits: Limits;
  readonly features: ReadonlySet<string>;
  readonly shadows: ShadowPool = new ShadowPool();
  isLost = false;
  readonly #onUncaptured: (error: object) => void;
  readonly #scopes: { filter: Filter; messages: Promise<string | undefined>[] }[] = [];
  #tail: Promise<void> = Promise.resolve();
  #waitingCount = 0;

  constructor(
    host: Host,
    limits: Limits,
    features: ReadonlySet<string>,
    onUncaptured: (error: object) => void,
  ) {
    this.host = host;
    this.limits = limits;
    this.features = features;
    this.#onUncaptured = onUncaptured;
  }

  pushScope(filter: Filter): void {
    this.#scopes.push({ filter, messages: [] });
  }

  async popScope(): Promise<object | null> {
    const scope = this.#scopes.pop();
    if (!scope && !this.isLost) throw operationError('there is no error scope to pop');
    const message = (await Promise.all(scope?.messages ?? [])).find(Boolean);
    return message
      ? new (scope?.filter === 'validation' ? GPUValidationError : GPUOutOfMemoryError)(message)
      : null;
  }

  /** The message may come later, and be undefined if there was no error after all. */
  report(message: string | Promise<string | undefined>, filter: Filter = 'validation'): void {
    if (this.isLost) return;
    const scope = this.#scopes.findLast((own) => own.filter === filter);
    const coming = Promise.resolve(message).catch(messageOf);
    const Class = filter === 'validation' ? GPUValidationError : GPUOutOfMemoryError;
    if (scope) scope.messages.push(coming);
    else coming.then((own) => own && this.#onUncaptured(new Class(own)));
  }

  /** Runs a call's checks, and gives its result, or undefined if it was invalid. */
  attempt<Result>(call: string, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      const isFull = error instanceof RangeError && /alloc|length|memory/i.test(error.message);
      if (!(error instanceof Invalid) && !isFull) throw error;
      this.report(`${call}: ${(error as Error).message}`, isFull ? 'out-of-memory' : 'validation');
      return undefined;
    }
  }

  unsupported(what: string): TrefoilError {
    const message = `the sanitizer does not support ${what}`;
    this.host.noteUnsupported(message);
    return new TrefoilError('backend-unavailable', message);
  }

  get isIdle(): boolean {
    return this.#waitingCount === 0;
  }

  /** After work that throws, no more is done and every wait rejects, so that nothing reads a wrong value. */
  enqueue(work: () => void | Promise<void>): void {
    this.#waitingCount++;
    this.#tail = this.#tail.then(work).then(() => {
      this.#waitingCount--;
    });
    this.#tail.catch(() => {});
  }

  /** When all that is enqueued so far is done. */
  finished(): Promise<void> {
    return this.#tail;
  }
}

/** `state` is undefined for an object whose creation was invalid. */
export class DeviceObject<State> {
  label: string;
  readonly context: Context;
  readonly state: State | undefined;

  constructor(context: Context, label: string | undefined, call: string, create: () => State) {
    this.context = context;
    this.label = String(label ?? '');
    this.state = context.attempt(label ? `${call} of ${show(label)}` : call, create);
  }

  get [Symbol.toStringTag](): string {
    return `GPU${this.constructor.name}`;
  }
}

export function named(what: string, { label }: { label: string }): string {
  return label ? `${what} ${show(label)}` : what;
}

/** The state of an object that a call was given. */
export function stateOf<State>(
  context: Context,
  what: string,
  object: unknown,
  Class: new (...args: never[]) => DeviceObject<State>,
): State {
  if (!(object instanceof Class))
    throw new TypeError(`${what} is ${show(object)}, but must be a GPU${Class.name} of the sanitizer's`);
  need(object.context === context, `${named(what, object)} is of another device`);
  need(object.state, `${named(what, object)} is invalid, from an earlier error`);
  return object.state;
}
