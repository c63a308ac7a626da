// For a chunk of the indices, takes the values that lie in one window.
// Needs Element.

struct Parameters {
  length: u32,
  firstIndex: u32,
  valueCount: u32,
  windowStart: u32,
  windowLength: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage> values: array<Element>;
@group(0) @binding(2) var<storage> indices: array<u32>;
@group(0) @binding(3) var<storage, read_write> result: array<Element>;
@group(0) @binding(4) var<storage, read_write> badIndex: atomic<u32>;

fn visit(place: u32) {
  let index = indices[place];
  if (index - parameters.windowStart < parameters.windowLength) {
    result[place] = values[index - parameters.windowStart];
  } else if (index >= parameters.valueCount) {
    result[place] = Element();
    atomicMin(&badIndex, parameters.firstIndex + place);
  }
}
