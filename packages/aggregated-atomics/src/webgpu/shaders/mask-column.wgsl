// Narrows a filter's mask by the conditions on one more column.
// Needs Element, isWithin, orderOf.

struct Parameters {
  within: vec4u,
  without: vec4u,
  length: u32,
  // What the earlier conditions have left: 0 for all, 1 for the caller's mask, 2 for `narrowed`.
  earlier: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage> column: array<Element>;
@group(0) @binding(2) var<storage> mask: array<u32>;
@group(0) @binding(3) var<storage, read_write> narrowed: array<u32>;

fn visit(index: u32) {
  let order = orderOf(column[index]);
  var isKept = isWithin(order, parameters.within) & !isWithin(order, parameters.without);
  if (parameters.earlier == 1u) {
    isKept &= mask[index] != 0u;
  } else if (parameters.earlier == 2u) {
    isKept &= narrowed[index] != 0u;
  }
  narrowed[index] = u32(isKept);
}
