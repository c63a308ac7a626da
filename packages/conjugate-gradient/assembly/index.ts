// The kernels. They take addresses and counts, allocate nothing, and keep no state.
import { type Combination, combineRows, combineSlices } from './combine';

export { advance, reduceResidual } from './vectors';

export function rows(step: usize): f64 {
  return combineRows(changetype<Combination>(step));
}

export function slices(step: usize): f64 {
  return inline.always(combineSlices(changetype<Combination>(step), false));
}

export function diagonals(step: usize): f64 {
  return inline.always(combineSlices(changetype<Combination>(step), true));
}
