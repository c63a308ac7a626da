import { at } from './lanes';

/** Scales f64 in place. What would underflow to zero keeps its sign, as the smallest f64. */
export function shrink(values: usize, start: u32, end: u32, scale: f64): void {
  for (let i = start; i < end; i++) {
    const value = load<f64>(at<f64>(values, i));
    const scaled = value * scale;
    store<f64>(at<f64>(values, i), scaled === 0 && value !== 0 ? copysign(F64.MIN_VALUE, value) : scaled);
  }
}
