// Moves a tile's keys and values to their places. It sorts the tile by digit in workgroup memory first, so that each
// digit leaves as one run. A team is the invocations that rank their keys together, in one of the rank-*.wgsl.
// Imports digits, grid, workgroup-scan.
// Needs carryKey, carryValue, Invocation, ITEMS, joinWorkgroup, rankInTeam, rowOf, TEAMS, WORKGROUP_SIZE.

// How many of a digit lie in earlier tiles, and how many keys have a lower digit.
@group(0) @binding(2) var<storage> tileStarts: array<u32>;
@group(0) @binding(3) var<storage> digitStarts: array<u32>;

// First each team's count of each digit, then where those start in the sorted tile, and at last that tile.
var<workgroup> cells: array<atomic<u32>, max(TEAMS * DIGITS, TILE)>;
// From a digit's place in the sorted tile to its place in the window. It may wrap around.
var<workgroup> distances: array<u32, DIGITS>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, grid: Grid) {
  let tile = groupNumber(grid);
  if (tile * TILE >= parameters.count) {
    return;
  }
  let rank = joinWorkgroup(invocation);
  let row = rowOf(rank);
  let tileLength = min(TILE, parameters.count - tile * TILE);

  // Neighbours take ITEMS consecutive rows of one key each. Keys past the end get the last digit, so they sort last.
  let first = (rank - row.column) * ITEMS + row.column;
  var digits: Items;
  for (var item = 0u; item < ITEMS; item++) { // unrolled
    let source = first + item * row.length;
    digits[item] = select(DIGITS - 1u, digitOf(load(tile * TILE + source)), source < tileLength);
  }
  var start = 0u;
  if (rank < parameters.digitCount) {
    start = digitStarts[rank] + tileStarts[cellOf(rank, tile)];
  }
  var places: Items;
  let team = rankInTeam(rank, digits, &places);

  // Invocation d looks after digit d.
  var counts: array<u32, TEAMS>;
  var digitTotal = 0u;
  if (rank < DIGITS) {
    for (var other = 0u; other < TEAMS; other++) { // unrolled
      counts[other] = digitTotal;
      digitTotal += atomicLoad(&cells[other * DIGITS + rank]);
    }
  }
  let before = workgroupScan(rank, digitTotal).before;
  if (rank < DIGITS) {
    for (var other = 0u; other < TEAMS; other++) { // unrolled
      atomicStore(&cells[other * DIGITS + rank], before + counts[other]);
    }
    distances[rank] = start - before - parameters.windowStart;
  }
  workgroupBarrier();

  for (var item = 0u; item < ITEMS; item++) { // unrolled
    places[item] += atomicLoad(&cells[team * DIGITS + digits[item]]);
  }
  workgroupBarrier();
  for (var item = 0u; item < ITEMS; item++) { // unrolled
    atomicStore(&cells[places[item]], (digits[item] << 16u) | (first + item * row.length));
  }
  workgroupBarrier();

  for (var item = 0u; item < ITEMS; item++) { // unrolled
    let place = rank + item * WORKGROUP_SIZE;
    let cell = atomicLoad(&cells[place]);
    let destination = place + distances[cell >> 16u];
    if ((place < tileLength) & (destination < parameters.windowLength)) {
      let source = tile * TILE + (cell & 0xffffu);
      carryKey(source, destination);
      carryValue(source, destination);
    }
  }
}

struct Row {
  length: u32,
  column: u32,
}

alias Items = array<u32, ITEMS>;
