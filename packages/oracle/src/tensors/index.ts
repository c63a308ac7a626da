import { Tensors } from './tensors.js';
import type { TensorInputs, TensorOptions } from './types.js';

export type * from './types.js';

/** For `defineContract`, beside a `name` and an `expect`. */
export function tensorInputs<Input extends object>(
  signature: string,
  options?: TensorOptions,
): TensorInputs<Input> {
  return new Tensors(signature, options).inputs as unknown as TensorInputs<Input>;
}
