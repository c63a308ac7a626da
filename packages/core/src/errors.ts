/** Stable causes. Messages may be reworded; codes are not. */
export type ErrorCode =
  | 'invalid-argument'
  | 'empty-input'
  | 'limit-exceeded'
  | 'invalid-file'
  | 'ambiguous-file'
  | 'lossy-conversion'
  | 'aborted'
  | 'backend-unavailable'
  | 'out-of-memory'
  | 'device-lost'
  | 'gpu-validation'
  | 'gpu-internal';

export interface ErrorSubject {
  parameter?: string;
  /** A matrix; or its entry at this place, counted from 0, with what is said of it. */
  matrix?: { row: number; column: number; fault: string } | true;
}

export class TrefoilError extends Error {
  override readonly name = 'TrefoilError';
  readonly code: ErrorCode;
  /** What is at fault, where a program may want to say it in its own terms. */
  declare readonly subject?: ErrorSubject;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions & { subject?: ErrorSubject }) {
    super(message, options);
    this.code = code;
    if (options?.subject) this.subject = options.subject;
  }
}

/** The built-in type's name. Unlike `instanceof`, it holds for objects of another realm. */
export function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/** A short, one-line rendering of any value, for messages. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  const tag = tagOf(value);
  return `${/^([AEIO]|HTML)/.test(tag) ? 'an' : 'a'} ${tag}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** An engine that has no room for an array says so in a RangeError. Any other error is given back as it is. */
export function withMemoryCode(error: unknown): unknown {
  if (!(error instanceof RangeError && /allocation failed|out of memory/i.test(error.message))) return error;
  return new TrefoilError('out-of-memory', `the host is out of memory: ${error.message}`, { cause: error });
}

/** For a function that allocates before its backend starts. `work` is called at once. */
export async function inHostMemory<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw withMemoryCode(error);
  }
}

export function invalidArgument(name: string, value: unknown, rule: string): TrefoilError {
  return new TrefoilError('invalid-argument', `${name} is ${show(value)}, but must be ${rule}`);
}

/** Of arguments that are wrong together, or in a way that `invalidArgument` cannot word. */
export function refusal(message: string): TrefoilError {
  return new TrefoilError('invalid-argument', message);
}
