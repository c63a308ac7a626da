// Filters a tile in each workgroup, reading each element once. The workgroup counts what it keeps, its first
// subgroup reserves that much room, and then every subgroup ranks its lanes by ballot and writes dense runs.
// Imports grid, workgroup-scan.
// Needs Element, fromFirstLane, Invocation, isWithin, ITEMS, joinWorkgroup, lane, orderOf, Output, outputOf.
// Needs reserve, subgroupSlot, subgroupWidth, vote, WORKGROUP_SIZE.

struct Parameters {
  kept: vec4u,
  dropped: vec4u,
  // Of this chunk of the input.
  count: u32,
  firstIndex: u32,
  chunk: u32,
  // The part of the output that is bound.
  windowStart: u32,
  windowLength: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage> values: array<Element>;
@group(0) @binding(2) var<storage> mask: array<u32>;
@group(0) @binding(3) var<storage, read_write> output: array<Output>;
@group(0) @binding(4) var<storage, read_write> keptCount: atomic<u32>;

override IS_MASKED: bool;

const TILE = WORKGROUP_SIZE * ITEMS;

var<workgroup> tileStart: u32;

// Lanes past the end load the last element and drop it, so that no branch stands between the loads.
fn load(index: u32) -> Element {
  return values[min(index, parameters.count - 1u)];
}

fn keeps(element: Element, index: u32) -> bool {
  let order = orderOf(element);
  var isKept = (index < parameters.count) & isWithin(order, parameters.kept) & !isWithin(order, parameters.dropped);
  if (IS_MASKED) {
    isKept &= mask[min(index, parameters.count - 1u)] != 0u;
  }
  return isKept;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, grid: Grid) {
  let tile = groupNumber(grid);
  if (tile * TILE >= parameters.count) {
    return;
  }
  let rank = joinWorkgroup(invocation);

  // A subgroup takes ITEMS consecutive rows of one element a lane.
  let first = tile * TILE + (rank - lane) * ITEMS + lane;
  var elements: array<Element, ITEMS>;
  for (var item = 0u; item < ITEMS; item++) { // unrolled
    elements[item] = load(first + item * subgroupWidth);
  }
  var keptItems = 0u;
  for (var item = 0u; item < ITEMS; item++) { // unrolled
    keptItems |= select(0u, 1u << item, keeps(elements[item], first + item * subgroupWidth));
  }

  let scan = workgroupScan(rank, countOneBits(keptItems));
  if (subgroupSlot == 0u) {
    let start = reserve(tile, scan.total);
    if (lane == 0u) {
      tileStart = start - parameters.windowStart;
    }
  }
  workgroupBarrier();

  // A place before the window wraps around, and so lies after it.
  var rowStart = tileStart + fromFirstLane(scan.before);
  for (var item = 0u; item < ITEMS; item++) { // unrolled
    let isKept = (keptItems & (1u << item)) != 0u;
    let votes = vote(isKept);
    let place = rowStart + votes.before;
    if (isKept & (place < parameters.windowLength)) {
      output[place] = outputOf(elements[item], parameters.firstIndex + first + item * subgroupWidth);
    }
    rowStart += votes.total;
  }
}
