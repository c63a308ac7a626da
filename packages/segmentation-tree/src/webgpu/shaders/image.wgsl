// An image as edges. A weight is the squared distance as an exact integer, with its high word first if it has two.
// Imports common, u64.
// Needs CHANNELS, DIRECTIONS, SAMPLE_BITS, WEIGHT_WORDS.

@group(0) @binding(6) var<storage> image: array<u32>;

fn sampleAt(index: u32) -> i32 {
  if (SAMPLE_BITS < 32u) {
    const PER_WORD = 32u / SAMPLE_BITS;
    return i32(extractBits(image[index / PER_WORD], (index % PER_WORD) * SAMPLE_BITS, SAMPLE_BITS));
  }
  // Whole steps, by the bits, since subnormals may be flushed. What is too large for that is clamped.
  let bits = image[index];
  let exponent = extractBits(bits, 23u, 8u);
  let significand = (bits & 0x7fffffu) | select(0x800000u, 0u, exponent == 0u);
  let shift = min(parameters.stepExponent - max(exponent, 1u), 31u);
  let steps = i32(select(significand >> shift, 0xffffffu, exponent > parameters.stepExponent));
  return select(steps, -steps, bits >= 0x80000000u);
}

fn distanceOf(a: u32, b: u32) -> vec2u {
  var sum = vec2u();
  for (var channel = 0u; channel < CHANNELS; channel++) { // unrolled
    let difference = u32(abs(sampleAt(a * CHANNELS + channel) - sampleAt(b * CHANNELS + channel)));
    if (WEIGHT_WORDS == 1u) {
      sum.x += difference * difference;
    } else {
      sum = add64(sum, multiplyWide(difference, difference));
    }
  }
  return sum;
}

// The places around a pixel are numbered 0 to 8, in rows. Gives the pixel itself for one outside the image.
fn neighbourAt(pixel: u32, place: u32) -> u32 {
  let width = parameters.width;
  let x = pixel % width + place % 3u - 1u;
  let neighbour = pixel + (place / 3u - 1u) * width + place % 3u - 1u;
  return select(pixel, neighbour, x < width && neighbour < parameters.vertexCount);
}

const PLACES_PER_DIRECTION = 4u / DIRECTIONS;

fn endsOf(edge: u32) -> vec2u {
  let pixel = edge / DIRECTIONS;
  return vec2u(pixel, neighbourAt(pixel, 5u + (edge % DIRECTIONS) * PLACES_PER_DIRECTION));
}

fn weightOf(edge: u32, ends: vec2u) -> vec2u {
  let weight = distanceOf(ends.x, ends.y);
  return select(weight, weight.yx, WEIGHT_WORDS == 2u);
}
