export type Awaitable<Value> = Value | PromiseLike<Value>;

/** Goes on at once unless `value` is a promise, so that what is synchronous stays so. */
export function whenReady<Value, Result>(
  value: Awaitable<Value>,
  next: (value: Value) => Result,
): Result | Promise<Result> {
  const isPromise = typeof (value as PromiseLike<Value> | undefined)?.then === 'function';
  return isPromise ? Promise.resolve(value).then(next) : next(value as Value);
}
