// Finds a value's bin.
// Needs Element, isAtMost, isWithin, orderOf, parameters, roughly.

@group(0) @binding(3) var<storage> values: array<Element>;
// The first order of each bin.
@group(0) @binding(4) var<storage> binStarts: array<Element>;

// Float arithmetic only makes the first guess. The orders decide.
fn binOf(value: Element, order: Element) -> u32 {
  let guess = min(u32((roughly(value) - parameters.origin) * parameters.binsPerUnit), parameters.lastBin);
  let next = min(guess + 1u, parameters.lastBin);
  var low = select(0u, guess, isAtMost(binStarts[guess], order));
  var high = select(guess, parameters.lastBin, isAtMost(binStarts[next], order));
  while (low < high) {
    let middle = (low + high + 1u) / 2u;
    if (isAtMost(binStarts[middle], order)) {
      low = middle;
    } else {
      high = middle - 1u;
    }
  }
  return low;
}

// The last bucket is for the values that are in no bin.
fn bucketOf(value: Element) -> u32 {
  let order = orderOf(value);
  if (isWithin(order, parameters.inside)) {
    return binOf(value, order);
  }
  return parameters.bucketCount - 1u;
}
