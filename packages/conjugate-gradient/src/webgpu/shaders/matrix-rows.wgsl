// CSR, for rows of any length. The host sorts rows of like length into blocks, and a block gives each of its rows
// a power of two of the workgroup's invocations: one for the shortest rows, and all for the very long ones.
// Imports grid, parameters.
// Needs finishRow, IN_FLIGHT, PIECE_LENGTH, plus, Scalar, source, times, WORKGROUP_SIZE.

// The row offsets; then the rows in the blocks' order; then for each block its first place there, its end, and
// the logarithm of its invocations a row.
@group(0) @binding(1) var<storage> structure: array<u32>;
@group(0) @binding(2) var<storage> columns: array<u32>;
@group(0) @binding(3) var<storage> values: array<Scalar>;

override HAS_PIECES: bool;

var<workgroup> parts: array<Scalar, WORKGROUP_SIZE>;

fn multiplyRows(grid: Grid, rank: u32) {
  for (var block = grid.group.x; block < parameters.blockCount; block += grid.groups.x) {
    let header = 2u * parameters.rowCount + 1u + 3u * block;
    let sharerBits = structure[header + 2u];
    let sharers = 1u << sharerBits;
    let sharer = rank & (sharers - 1u);
    let place = structure[header] + (rank >> sharerBits);
    let hasRow = place < structure[header + 1u];

    var row = 0u;
    var product = Scalar();
    if (hasRow) {
      row = structure[parameters.rowCount + 1u + place];
      let start = structure[row];
      var end = structure[row + 1u];
      // Pieces are summed already, so the loop below takes the entries on both sides of them as one run.
      let firstPiece = (start + PIECE_LENGTH - 1u) / PIECE_LENGTH;
      let endPiece = end / PIECE_LENGTH;
      var skipped = 0u;
      if (HAS_PIECES && firstPiece < endPiece) {
        skipped = (endPiece - firstPiece) * PIECE_LENGTH;
        end -= skipped;
        for (var piece = firstPiece + sharer; piece < endPiece; piece += sharers) {
          product = plus(product, values[arrayLength(&values) - 1u - piece]);
        }
      }
      for (var first = start + sharer; first < end; first += IN_FLIGHT * sharers) {
        for (var step = 0u; step < IN_FLIGHT; step++) { // unrolled
          let isInside = first + step * sharers < end;
          var at = select(first, first + step * sharers, isInside);
          at += select(0u, skipped, at >= firstPiece * PIECE_LENGTH);
          product = plus(product, select(Scalar(), times(values[at], source(columns[at])), isInside));
        }
      }
    }
    // In each round, the upper half of those still at work hands its part to the lower half.
    for (var half = sharers / 2u; half > 0u; half /= 2u) {
      workgroupBarrier();
      parts[rank] = product;
      workgroupBarrier();
      if (sharer < half) {
        product = plus(product, parts[rank + half]);
      }
    }
    if (hasRow && sharer == 0u) {
      finishRow(row, product);
    }
  }
}
