// The job of `runLengths`: a scan that counts the keys which differ from the one before.
// Imports ranges, sort-order.
// Needs Element.

@group(0) @binding(2) var<storage> keys: array<Element>;
// It ends with the key before this chunk's first.
@group(0) @binding(3) var<storage> earlierKeys: array<Element>;
@group(0) @binding(4) var<storage, read_write> runKeys: array<Element>;
@group(0) @binding(5) var<storage, read_write> offsets: array<u32>;
@group(0) @binding(6) var<storage, read_write> runCount: u32;

fn valueAt(index: u32) -> u32 {
  var previous = keys[max(index, 1u) - 1u];
  if (index == 0u) {
    previous = earlierKeys[arrayLength(&earlierKeys) - 1u];
  }
  return u32((parameters.firstIndex + index == 0u) | any(sortOrderOf(previous) != sortOrderOf(keys[index])));
}

fn emit(index: u32, run: u32, isStart: u32) {
  let place = run - parameters.windowStart;
  if ((isStart == 1u) & (place < parameters.windowLength)) {
    runKeys[place] = keys[index];
    offsets[place] = parameters.firstIndex + index;
  }
}

fn finish(total: u32) {
  runCount = total;
  if (total - parameters.windowStart < parameters.windowLength) {
    offsets[total - parameters.windowStart] = parameters.wholeCount;
  }
}
