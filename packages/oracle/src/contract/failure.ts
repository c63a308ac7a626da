/** `wrong` is a result that breaks the contract. The others are ways of not giving one properly. */
export type FailureKind =
  | 'wrong'
  | 'bad-output'
  | 'modified-input'
  | 'out-of-bounds'
  | 'race'
  | 'subgroup'
  | 'deadlock'
  | 'threw'
  | 'crashed'
  | 'timed-out'
  | 'noisy'
  | 'did-not-load';

/** One way in which an output breaks a contract. */
export interface Failure {
  /** What is wrong, in a line. */
  message: string;
  /** The default is `wrong`. */
  kind?: FailureKind;
  /** The output at fault, and its first wrong element. */
  output?: string;
  index?: number;
  expected?: number | bigint;
  got?: unknown;
  /** The largest error that would have passed. */
  allowed?: number;
  /** The line of a shader that does not compile or has a fault, from 1. */
  line?: number;
}
