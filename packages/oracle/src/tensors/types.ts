import type { Sizes } from '../contract/dimensions.js';
import type { ContractDefinition } from '../contract/types.js';

export interface TensorOptions {
  /** A size that is only the length of the first input: it is no parameter, and may be 0. */
  length?: string | undefined;
  /** The most that any size's probe may cost. The default is a little over 2^24. */
  maxWork?: number | undefined;
  /** Of the probes, only this share is tried. */
  density?: number | undefined;
  /** The default is the product of the sizes. */
  work?(sizes: Sizes): number;
  /** The largest magnitude of a float at which nothing can overflow. */
  reach?(sizes: Sizes): number;
}

/** All of a contract but its name and its judging. */
export type TensorInputs<Input extends object> = Required<
  Pick<
    ContractDefinition<Input, object>,
    'signature' | 'dimensions' | 'generator' | 'probes' | 'typical' | 'work' | 'refuse'
  >
>;
