// Copies the chosen ranges, one after another. Places past the input's end get the least element, and so are never best.
// Needs Element, elementOf, fromWords, IS_FLOAT, IS_WIDE.

struct Parameters {
  length: u32,
  count: u32,
  rangeLength: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage> values: array<Element>;
@group(0) @binding(2) var<storage> ranges: array<u32>;
@group(0) @binding(3) var<storage, read_write> candidates: array<Element>;
@group(0) @binding(4) var<storage, read_write> candidateIndices: array<u32>;

const MINUS_INFINITY = vec2u(0u, select(0xff800000u, 0xfff00000u, IS_WIDE));

fn visit(place: u32) {
  let index = ranges[place / parameters.rangeLength] * parameters.rangeLength + place % parameters.rangeLength;
  let least = select(elementOf(Element()), fromWords(MINUS_INFINITY), IS_FLOAT);
  candidates[place] = select(least, values[min(index, parameters.count - 1u)], index < parameters.count);
  candidateIndices[place] = index;
}
