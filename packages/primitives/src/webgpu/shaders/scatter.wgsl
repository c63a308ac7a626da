// Moves a tile's keys and values to their places. It sorts the tile by digit in workgroup memory first, so that each
// digit leaves as one run. A team is the invocations that rank their keys together, in one of the rank-*.wgsl.
// Imports digits, grid, workgroup-scan.
// Needs carryKeys, carryValues, GUESSES, Invocation, ITEMS, joinWorkgroup, loadValues, rankInTeam, rowOf, subgroupSlot.
// Needs TEAMS, WORKGROUP_SIZE.

// How many of a digit lie in the range's earlier tiles and in earlier ranges, and how many keys have a lower digit.
@group(0) @binding(2) var<storage> tileStarts: array<u32>;
@group(0) @binding(8) var<storage> rangeStarts: array<u32>;
@group(0) @binding(3) var<storage> digitStarts: array<u32>;

// First each team's count of each digit, then where those start in the sorted tile, and at last that tile.
var<workgroup> cells: array<atomic<u32>, max(TEAMS * DIGITS, TILE)>;
// From a digit's place in the sorted tile to its place in the window. It may wrap around.
var<workgroup> distances: array<u32, DIGITS>;

var<workgroup> sawDisorder: atomic<u32>;
var<workgroup> isGuessWrong: u32;

struct Row {
  length: u32,
  column: u32,
}

alias Items = array<u32, ITEMS>;
// Keys or values. A narrow one has only its y.
alias Words = array<vec2u, ITEMS>;

// This invocation's cells of the sorted tile: those at its rank, and at every WORKGROUP_SIZE after it.
var<private> sorted: Items;

// Within the window, or else past its end.
fn destinationOf(tile: u32, rank: u32, item: u32) -> u32 {
  let place = rank + item * WORKGROUP_SIZE;
  return select(0xffffffffu, place + distances[sorted[item] >> 16u], tile * TILE + place < parameters.count);
}

// From the input's order into the sorted one. Through workgroup memory, that is quicker than to load them in it.
fn reorder(rank: u32, own: ptr<function, Words>, word: u32) {
  workgroupBarrier();
  for (var item = 0u; item < ITEMS; item++) { // unrolled
    atomicStore(&cells[rank + item * WORKGROUP_SIZE], (*own)[item][word]);
  }
  workgroupBarrier();
  for (var item = 0u; item < ITEMS; item++) { // unrolled
    (*own)[item][word] = atomicLoad(&cells[sorted[item] & 0xffffu]);
  }
}

// Neighbours take ITEMS consecutive rows of one key each.
fn sourceOf(rank: u32, item: u32) -> u32 {
  let row = rowOf(rank);
  return (rank - row.column) * ITEMS + row.column + item * row.length;
}

// Leaves each key's digit and source in `cells`, by digit. `start` is where the digit of number `rank` goes.
fn sortTile(rank: u32, team: u32, digits: Items, inTeam: Items, start: u32) {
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

  var places: Items;
  for (var item = 0u; item < ITEMS; item++) { // unrolled
    places[item] = inTeam[item] + atomicLoad(&cells[team * DIGITS + digits[item]]);
  }
  workgroupBarrier();
  for (var item = 0u; item < ITEMS; item++) { // unrolled
    atomicStore(&cells[places[item]], (digits[item] << 16u) | sourceOf(rank, item));
  }
  workgroupBarrier();
}

// One atomic ranks a key, if the lanes that meet at a counter are served in their order. Hardware does so, but WGSL
// does not promise it, so this checks that the sorted tile ascends. If not, it clears the counts for another try.
fn sortsByGuess(rank: u32, digits: Items, start: u32) -> bool {
  let team = min(subgroupSlot, TEAMS - 1u);
  var inTeam: Items;
  for (var item = 0u; item < ITEMS; item++) { // unrolled
    inTeam[item] = atomicAdd(&cells[team * DIGITS + digits[item]], 1u);
  }
  workgroupBarrier();
  sortTile(rank, team, digits, inTeam, start);

  var descends = false;
  for (var item = 0u; item < ITEMS; item++) { // unrolled
    let place = rank + item * WORKGROUP_SIZE;
    descends |= atomicLoad(&cells[place]) < atomicLoad(&cells[max(place, 1u) - 1u]);
  }
  if (descends) {
    atomicStore(&sawDisorder, 1u);
  }
  workgroupBarrier();
  if (rank == 0u) {
    isGuessWrong = atomicLoad(&sawDisorder);
  }
  if (workgroupUniformLoad(&isGuessWrong) == 0u) {
    return true;
  }
  for (var cell = rank; cell < TEAMS * DIGITS; cell += WORKGROUP_SIZE) {
    atomicStore(&cells[cell], 0u);
  }
  workgroupBarrier();
  return false;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, grid: Grid) {
  let tile = groupNumber(grid);
  if (tile * TILE >= parameters.count) {
    return;
  }
  let rank = joinWorkgroup(invocation);
  let tileLength = min(TILE, parameters.count - tile * TILE);

  // Keys past the end get the last digit, so they sort last.
  var digits: Items;
  for (var item = 0u; item < ITEMS; item++) { // unrolled
    let source = sourceOf(rank, item);
    digits[item] = select(DIGITS - 1u, digitOf(load(tile * TILE + source)), source < tileLength);
  }
  var start = 0u;
  if (rank < parameters.digitCount) {
    start = digitStarts[rank] + rangeStarts[cellOfRange(rank, tile / parameters.rangeTiles)] + tileStarts[cellOfTile(rank, tile)];
  }
  if (!(GUESSES && sortsByGuess(rank, digits, start))) {
    var inTeam: Items;
    let team = rankInTeam(rank, digits, &inTeam);
    sortTile(rank, team, digits, inTeam, start);
  }

  for (var item = 0u; item < ITEMS; item++) { // unrolled
    sorted[item] = atomicLoad(&cells[rank + item * WORKGROUP_SIZE]);
  }
  carryKeys(tile, rank);
  var ownValues = loadValues(tile, rank);
  carryValues(tile, rank, &ownValues);
}
