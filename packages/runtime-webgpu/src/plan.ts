import type { EncoderOrPass } from './encoding.js';

// For projects whose `lib` is older than `using`.
declare global {
  interface SymbolConstructor {
    readonly dispose: unique symbol;
  }
}

/** Work that is prepared once for a device and a size. `Extras` is what `encode` may be given besides the buffers. */
export interface Plan<Buffers, Extras = unknown> {
  /** How many bytes each buffer must hold. */
  readonly bytes: { readonly [Name in keyof Buffers]: number };
  /** Records the dispatches, and submits nothing. A plan can be encoded any number of times, on any buffers. */
  encode(target: EncoderOrPass, buffers: Buffers & Extras): void;
  /** Frees the plan's own buffers. Submit what it encoded first. */
  destroy(): void;
  /** The same, for `using`. */
  [Symbol.dispose](): void;
}
