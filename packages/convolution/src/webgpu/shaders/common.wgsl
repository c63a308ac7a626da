// What every dispatch is given. A row is a flat run of samples, taken four at a time as a quad.
// Needs CHANNELS, PREMULTIPLIES, RESULT_BITS.

// As in src/axis.ts.
struct Axis {
  length: i32,
  before: i32,
  after: i32,
  low: i32,
  high: i32,
  @size(12) slope: i32,
}

struct Parameters {
  x: Axis,
  y: Axis,
  // The band: the rows of the result that this dispatch makes.
  bandStart: i32,
  bandEnd: i32,
  // The window: the rows of the image that are bound.
  windowStart: i32,
  windowEnd: i32,
  // Where row 0 would start in each binding, in samples and modulo 2^32.
  imageOrigin: u32,
  resultOrigin: u32,
  // Whether an earlier window has added its terms already.
  continues: u32,
  // 1, which a compiler cannot know.
  one: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;

fn rowLength() -> i32 {
  return parameters.x.length * i32(CHANNELS);
}

fn quadsPerRow() -> i32 {
  return (rowLength() + 3) / 4;
}

// The index that a position within the taps' reach reads, or −1 for zero.
fn sourceIndex(axis: Axis, position: i32) -> i32 {
  let outside = select(axis.high, axis.low, position < 0) + axis.slope * position;
  return select(outside, position, u32(position) < u32(axis.length));
}

// The same for a sample of a row. One beyond the taps' reach is never used, and reads something harmless.
fn sourceSample(sample: i32) -> i32 {
  let channels = i32(CHANNELS);
  let fromReach = u32(clamp(sample + parameters.x.before * channels, 0, rowLength() + (parameters.x.before + parameters.x.after) * channels - 1));
  return sourceIndex(parameters.x, i32(fromReach / CHANNELS) - parameters.x.before) * channels + i32(fromReach % CHANNELS);
}

// The same for the four samples from `first` on.
fn sourceSamples(first: i32) -> vec4i {
  return vec4(sourceSample(first), sourceSample(first + 1), sourceSample(first + 2), sourceSample(first + 3));
}

fn workgroupNumber(id: vec3u, count: vec3u) -> i32 {
  return i32(id.y * count.x + id.x);
}

// With 2 or 4 channels a quad holds whole pixels.
fn alphasOf(quad: vec4f) -> vec4f {
  return select(quad.yyww, quad.wwww, CHANNELS == 4u);
}

const IS_COLOUR = vec4(PREMULTIPLIES, PREMULTIPLIES && CHANNELS == 4u, PREMULTIPLIES, false);

fn premultiply(quad: vec4f) -> vec4f {
  return select(quad, quad * alphasOf(quad), IS_COLOUR);
}

// From the sums to what is stored.
fn finish(sums: vec4f) -> vec4f {
  let alphas = alphasOf(sums);
  let values = select(sums, select(sums / alphas, vec4f(), alphas == vec4f()), IS_COLOUR);
  if (RESULT_BITS == 32u) {
    return values;
  }
  // By the bits, since WGSL may assume that no float is NaN.
  let isNaN = (bitcast<vec4u>(values) & vec4(0x7fffffffu)) > vec4(0x7f800000u);
  return select(round(clamp(values, vec4f(), vec4f(select(65535.0, 255.0, RESULT_BITS == 8u)))), vec4f(), isNaN);
}

// Where rows are whole quads. An origin may have wrapped below 0, so this wraps as the index of a sample would.
// Dividing before the sum lets the compiler step from one row to the next.
fn quadAfter(origin: u32, y: i32, quad: i32) -> u32 {
  return (origin / 4u + u32(y * quadsPerRow() + quad)) & 0x3fffffffu;
}
