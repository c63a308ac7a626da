// Both passes in one dispatch, so the image is read once and the result written once. A workgroup makes a tile of
// the result. Each invocation filters a column of quads along y, in registers, and hands the sums to `share`; its
// neighbours' sums then give the pass along x. Taking y first repeats work only in the tile's narrow margins.
// src/webgpu/unroll.ts writes filterColumn and filterRow, with the taps written out.
// Imports common.
// Needs CHANNELS, KEEPS_ALPHA, MARGIN_QUADS, readQuad, readSamples, RESULT_QUADS, TAPS_X, TAPS_Y, TILE_ROWS, writeQuad.

// The taps along x, then those along y.
@group(0) @binding(1) var<uniform> taps: array<vec4f, (TAPS_X + TAPS_Y + 3u) / 4u>;

override HAS_ZERO_BORDER: bool;

fn tapX(j: u32) -> f32 {
  return taps[j / 4u][j % 4u];
}

fn tapY(j: u32) -> f32 {
  return tapX(TAPS_X + j);
}

// A group's sum. WGSL may reassociate additions, but not across a product, so the group stays apart. This one is exact.
fn sealed(sums: vec4f) -> vec4f {
  return f32(parameters.one) * sums;
}

// The quad and the row at which this workgroup's tile starts, margin included.
fn tileCorner(group: vec3u, groups: vec3u) -> vec2i {
  let number = u32(workgroupNumber(group, groups));
  let tilesPerRow = (u32(quadsPerRow()) + RESULT_QUADS - 1u) / RESULT_QUADS;
  let place = vec2i(vec2(number % tilesPerRow * RESULT_QUADS, number / tilesPerRow * TILE_ROWS));
  return place + vec2(-i32(MARGIN_QUADS), parameters.bandStart);
}

// Whether these quads lie wholly within the row, and so need no border.
fn areInside(first: i32, count: i32) -> bool {
  return first >= 0 && 4 * (first + count) <= rowLength();
}

// The row that tap j reads for row y. Rows of a tile that hang below the band are never used.
fn sourceRow(y: i32, j: i32) -> i32 {
  return sourceIndex(parameters.y, min(y + j - parameters.y.before, parameters.bandEnd - 1 + parameters.y.after));
}

fn boundRow(row: i32) -> i32 {
  return select(row, max(row, parameters.windowStart), HAS_ZERO_BORDER);
}

fn loadInside(row: i32, quad: i32) -> vec4f {
  return select(premultiply(readQuad(boundRow(row), quad)), vec4f(), HAS_ZERO_BORDER & (row < 0));
}

// `sources` are the samples that a quad reads, border applied.
fn loadAnywhere(row: i32, sources: vec4i) -> vec4f {
  let values = premultiply(readSamples(boundRow(row), max(sources, vec4(0))));
  return select(values, vec4f(), vec4(HAS_ZERO_BORDER) & ((sources | vec4(row)) < vec4(0)));
}

fn writeResult(y: i32, quad: i32, sums: vec4f) {
  if (y < parameters.bandEnd && quad < quadsPerRow()) {
    var kept = sums;
    if (KEEPS_ALPHA) {
      kept = select(sums, readQuad(y, quad), vec4(false, CHANNELS == 2u, false, true));
    }
    writeQuad(y, quad, finish(kept));
  }
}
