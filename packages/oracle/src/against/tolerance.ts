/** In place of the estimate: an error may be `atol` plus `rtol` times the truth's magnitude. */
export interface Tolerance {
  atol?: number | undefined;
  rtol?: number | undefined;
}
