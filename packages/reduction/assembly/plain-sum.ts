// The sum of floats in f64, with nothing to skip. It is as quick as the copy before it, so it has a loop of its own.
import { addLanes, at, loadPair } from './lanes';

function sumOfEight<T>(address: usize): v128 {
  return f64x2.add(
    f64x2.add(inline.always(loadPair<T>(address, 0)), inline.always(loadPair<T>(address, 1))),
    f64x2.add(inline.always(loadPair<T>(address, 2)), inline.always(loadPair<T>(address, 3))),
  );
}

export function plainSum<T>(values: usize, count: u32): f64 {
  const end = at<T>(values, count);
  const eight = 8 * sizeof<T>();
  let sums = f64x2.splat(0);
  let next = values;
  for (; next + 4 * eight <= end; next += 4 * eight) {
    const lower = f64x2.add(inline.always(sumOfEight<T>(next)), inline.always(sumOfEight<T>(next + eight)));
    const upper = f64x2.add(
      inline.always(sumOfEight<T>(next + 2 * eight)),
      inline.always(sumOfEight<T>(next + 3 * eight)),
    );
    sums = f64x2.add(sums, f64x2.add(lower, upper));
  }
  for (; next + eight <= end; next += eight) sums = f64x2.add(sums, inline.always(sumOfEight<T>(next)));
  for (; next + eight / 4 <= end; next += eight / 4)
    sums = f64x2.add(sums, inline.always(loadPair<T>(next, 0)));
  return inline.always(addLanes(sums)) + (next < end ? <f64>load<T>(next) : 0);
}
