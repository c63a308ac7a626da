// Reduces many parts of an array at once. Each has a state, to which its elements are added in order, as they stream by.
import { extremum } from './extremum';
import { countNumbers, sumTerms, Term } from './float-sums';
import { sumIntegers } from './integer-sums';
import { at, loadPair } from './lanes';
import { difference, extremeLong, sumLongs } from './long-integers';
import { plainSum } from './plain-sum';
import { Type } from './type';

export { shrink } from './shrink';

/** A variance takes two passes. */
enum Pass {
  Sum,
  Shifted,
  Deviations,
  Least,
  Greatest,
}

// The states are four arrays of 8-byte words, so that neighbouring columns share a vector. They start as zeros.
// The first has a sum, of the elements or of their differences from ORIGIN; or else the best element.
const PLANE: usize = 65536;
/** As u64: the NaN that were skipped; or the high words of 64-bit integers; or the best element's index plus 1. */
const TALLY: usize = PLANE;
/** A variance's first number. */
const ORIGIN: usize = 2 * PLANE;
const SQUARES: usize = 3 * PLANE;

/** Runs this short are quicker one element at a time. */
const SHORT: u32 = 8;

function add<T>(address: usize, amount: T): void {
  store<T>(address, <T>(load<T>(address) + amount));
}

function isNotANumber<T>(value: T): bool {
  return isFloat<T>() && F64.isNaN(<f64>value);
}

function keptOf(state: usize, length: u32): f64 {
  return <f64>(length - load<u32>(state + TALLY));
}

/** Takes in a part's element number `index`. `length` is that of the whole part. */
function addElement<T>(pass: Pass, skipNaN: bool, state: usize, value: T, index: u32, length: u32): void {
  if (skipNaN && isNotANumber<T>(value)) {
    if (pass <= Pass.Shifted) add<u32>(state + TALLY, 1);
  } else if (pass === Pass.Sum) {
    if (isFloat<T>()) add<f64>(state, <f64>value);
    else add<i64>(state, <i64>value);
    if (!isFloat<T>() && sizeof<T>() === 8)
      add<i64>(state + TALLY, isSigned<T>() ? <i64>value >> 32 : <i64>value >>> 32);
  } else if (pass === Pass.Shifted) {
    if (index === load<u32>(state + TALLY)) store<T>(state + ORIGIN, value);
    add<f64>(state, difference<T>(value, load<T>(state + ORIGIN)));
  } else if (pass === Pass.Deviations) {
    const deviation =
      difference<T>(value, load<T>(state + ORIGIN)) - load<f64>(state) / keptOf(state, length);
    add<f64>(state + SQUARES, deviation * deviation);
  } else {
    const best = load<T>(state);
    const loses = isNotANumber<T>(best) || (pass === Pass.Greatest ? value <= best : value >= best);
    if (loses && load<u32>(state + TALLY) > 0) return;
    store<T>(state, value);
    store<u32>(state + TALLY, index + 1);
  }
}

function sumOfTerms<T>(term: Term, skipNaN: bool, values: usize, count: u32, origin: f64, centre: f64): f64 {
  return skipNaN
    ? inline.always(sumTerms<T>(term, true, values, 0, count, origin, centre))
    : inline.always(sumTerms<T>(term, false, values, 0, count, origin, centre));
}

/** The same for `count` neighbours, at most a piece. Uses 16 bytes at `spill`. */
function addRun<T>(
  pass: Pass,
  skipNaN: bool,
  state: usize,
  values: usize,
  count: u32,
  index: u32,
  length: u32,
  spill: usize,
): void {
  if (!isFloat<T>() && sizeof<T>() === 8) {
    if (pass === Pass.Sum) {
      sumLongs<T>(values, count, spill);
      add<i64>(state, load<i64>(spill) + (load<i64>(spill, 8) << 32));
      add<i64>(state + TALLY, load<i64>(spill, 8));
    } else if (pass >= Pass.Least) {
      const best = extremeLong<T>(values, count, pass === Pass.Greatest);
      addElement<T>(pass, false, state, load<T>(at<T>(values, best)), index + best, length);
    } else {
      for (let i: u32 = 0; i < count; i++)
        addElement<T>(pass, false, state, load<T>(at<T>(values, i)), index + i, length);
    }
  } else if (pass >= Pass.Least) {
    extremum<T>(values, count, pass === Pass.Greatest, skipNaN, F64.NaN, spill);
    const best = <i32>load<f64>(spill, 8);
    if (best >= 0) addElement<T>(pass, skipNaN, state, load<T>(at<T>(values, best)), index + best, length);
  } else if (pass === Pass.Deviations) {
    const centre = load<f64>(state) / keptOf(state, length);
    add<f64>(
      state + SQUARES,
      inline.always(
        sumOfTerms<T>(Term.Deviation, skipNaN, values, count, <f64>load<T>(state + ORIGIN), centre),
      ),
    );
  } else {
    if (pass === Pass.Shifted) {
      let first: u32 = 0;
      while (first + 1 < count && skipNaN && isNotANumber<T>(load<T>(at<T>(values, first)))) first++;
      if (index === load<u32>(state + TALLY)) store<T>(state + ORIGIN, load<T>(at<T>(values, first)));
      add<f64>(
        state,
        inline.always(sumOfTerms<T>(Term.Shifted, skipNaN, values, count, <f64>load<T>(state + ORIGIN), 0)),
      );
    } else if (isFloat<T>()) {
      // Without `skipNaN`, the caller adds floats itself.
      add<f64>(state, inline.always(sumTerms<T>(Term.Value, true, values, 0, count, 0, 0)));
    } else {
      sumIntegers<T>(values, count, spill);
      add<i64>(state, load<i64>(spill));
    }
    if (skipNaN) add<u32>(state + TALLY, count - countNumbers<T>(values, count));
  }
}

function segments<T>(
  pass: Pass,
  skipNaN: bool,
  states: usize,
  values: usize,
  start: u32,
  end: u32,
  offsets: usize,
  first: u32,
): u32 {
  let part = first;
  for (; ; part++) {
    const low = load<u32>(at<u32>(offsets, part));
    const high = load<u32>(at<u32>(offsets, part), 4);
    const from = max(low, start);
    const count = min(high, end) - from;
    const run = at<T>(values, from - start);
    const state = at<u64>(states, part);
    if (isFloat<T>() && pass === Pass.Sum && !skipNaN) {
      store<f64>(state, load<f64>(state) + inline.always(plainSum<T>(run, count)));
    } else if (count >= SHORT) {
      addRun<T>(pass, skipNaN, state, run, count, from - low, high - low, offsets - 16);
    } else {
      for (let i: u32 = 0; i < count; i++)
        inline.always(
          addElement<T>(pass, skipNaN, state, load<T>(at<T>(run, i)), from - low + i, high - low),
        );
    }
    if (high >= end) break;
  }
  return part;
}

/**
 * `values` has the elements from `start` to `end`. Begins with segment `first`, and gives the last that it reached.
 * The 16 bytes before `offsets` are scratch.
 */
export function addSegments(
  type: Type,
  pass: Pass,
  skipNaN: bool,
  states: usize,
  values: usize,
  start: u32,
  end: u32,
  offsets: usize,
  first: u32,
): u32 {
  if (type === Type.I32) return segments<i32>(pass, false, states, values, start, end, offsets, first);
  if (type === Type.U32) return segments<u32>(pass, false, states, values, start, end, offsets, first);
  if (type === Type.F32) return segments<f32>(pass, skipNaN, states, values, start, end, offsets, first);
  if (type === Type.F64) return segments<f64>(pass, skipNaN, states, values, start, end, offsets, first);
  if (type === Type.I64) return segments<i64>(pass, false, states, values, start, end, offsets, first);
  return segments<u64>(pass, false, states, values, start, end, offsets, first);
}

function rows<T>(sums: usize, values: usize, count: u32, length: u32): void {
  for (let row: u32 = 0; row < count; row++)
    store<f64>(at<f64>(sums, row), inline.always(plainSum<T>(at<T>(values, row * length), length)));
}

/** Sums `count` whole rows of floats. With no offsets to read and no states to clear, short rows are a third quicker. */
export function sumRows(type: Type, sums: usize, values: usize, count: u32, length: u32): void {
  if (type === Type.F32) rows<f32>(sums, values, count, length);
  else rows<f64>(sums, values, count, length);
}

/** Adds each of `count` neighbours to a state of its own. */
function addRow<T>(
  pass: Pass,
  skipNaN: bool,
  states: usize,
  values: usize,
  count: u32,
  index: u32,
  length: u32,
): void {
  let i: u32 = 0;
  if (isFloat<T>() || sizeof<T>() === 4) {
    for (; pass === Pass.Sum && !skipNaN && i + 2 <= count; i += 2) {
      const totals = v128.load(at<u64>(states, i));
      const pair = at<T>(values, i);
      if (isFloat<T>())
        v128.store(at<u64>(states, i), f64x2.add(totals, inline.always(loadPair<T>(pair, 0))));
      else v128.store(at<u64>(states, i), i64x2.add(totals, v128.load_ext<T>(pair)));
    }
  }
  for (; i < count; i++)
    inline.always(addElement<T>(pass, skipNaN, at<u64>(states, i), load<T>(at<T>(values, i)), index, length));
}

function columns<T>(
  pass: Pass,
  skipNaN: bool,
  states: usize,
  values: usize,
  start: u32,
  end: u32,
  length: u32,
  width: u32,
): void {
  let column = start % width;
  let row = (start / width) % length;
  let slab = at<u64>(states, (start / width / length) * width);
  for (let place = start; place < end; column = 0) {
    const count = min(width - column, end - place);
    inline.always(
      addRow<T>(pass, skipNaN, at<u64>(slab, column), at<T>(values, place - start), count, row, length),
    );
    place += count;
    if (++row < length) continue;
    row = 0;
    slab = at<u64>(slab, width);
  }
}

/** `values` has the elements from `start` to `end` of an array whose shape is [any, length, width]. */
export function addColumns(
  type: Type,
  pass: Pass,
  skipNaN: bool,
  states: usize,
  values: usize,
  start: u32,
  end: u32,
  length: u32,
  width: u32,
): void {
  if (type === Type.I32) columns<i32>(pass, false, states, values, start, end, length, width);
  else if (type === Type.U32) columns<u32>(pass, false, states, values, start, end, length, width);
  else if (type === Type.F32) columns<f32>(pass, skipNaN, states, values, start, end, length, width);
  else if (type === Type.F64) columns<f64>(pass, skipNaN, states, values, start, end, length, width);
  else if (type === Type.I64) columns<i64>(pass, false, states, values, start, end, length, width);
  else columns<u64>(pass, false, states, values, start, end, length, width);
}
