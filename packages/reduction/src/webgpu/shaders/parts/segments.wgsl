// Segments of any lengths take two steps. In segment-ranges.wgsl each workgroup gets an equal range of the path that
// merges the elements with the segments' ends. segment-joins.wgsl then finishes those that cross ranges.
// Imports results.
// Needs combine, Value.

struct Parameters {
  // The chunk of the input, and the length of the whole.
  chunk: u32,
  chunkStart: u32,
  chunkLength: u32,
  count: u32,
  // The window of segments.
  firstSegment: u32,
  segmentCount: u32,
  // 1 if an empty segment has no result.
  leastLength: u32,
  isLastStep: u32,
  ddof: u32,
}

// A range ends the segments from `first` up to `unfinished`, and `leading` and `trailing` are its part of those two.
struct Range {
  leading: Value,
  trailing: Value,
  first: u32,
  unfinished: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(3) var<storage> offsets: array<u32>;
@group(0) @binding(4) var<storage, read_write> ranges: array<Range>;
// For each chunk, what came before it of the segment that crosses its start.
@group(0) @binding(5) var<storage, read_write> crossing: array<Value>;
// The complement of the first bad offset's index, so that 0 is none.
@group(0) @binding(6) var<storage, read_write> fault: atomic<u32>;

// `own` is all of the segment that lies in this chunk. The chunk of its last element writes its result.
fn endSegment(segment: u32, start: u32, end: u32, own: Value) {
  let chunkEnd = parameters.chunkStart + parameters.chunkLength;
  if ((end <= parameters.chunkStart && parameters.chunk > 0u) || (start >= chunkEnd && end > chunkEnd)) {
    return;
  }
  var total = own;
  if (start < parameters.chunkStart) {
    total = combine(crossing[parameters.chunk], own);
  }
  if (end > chunkEnd) {
    crossing[parameters.chunk + 1u] = total;
  } else {
    storeResult(segment, total, start);
  }
}
