// Both passes in one dispatch, so the image is read once and the result written once. A workgroup filters
// along y from the image into a tile, then along x from the tile into the result. Taking y first keeps every load
// a whole quad, and repeats work only in the tile's narrow margins.
// src/webgpu/unroll.ts writes filterColumns and filterRow, with the taps written out.

// The taps along x, then those along y.
@group(0) @binding(1) var<uniform> taps: array<vec4f, (TAPS_X + TAPS_Y + 3u) / 4u>;

var<workgroup> tile: array<vec4f, TILE_ROWS * TILE_QUADS>;

const WORKGROUP_SIZE = TILE_QUADS * TILE_ROWS / ROWS_PER_INVOCATION;
const RUNS_PER_ROW = RESULT_QUADS / QUADS_PER_RUN;

fn tapX(j: u32) -> f32 {
  return taps[j / 4u][j % 4u];
}

fn tapY(j: u32) -> f32 {
  return tapX(TAPS_X + j);
}

// The row that tap j reads for row y. Rows of a tile that hang below the band are never used.
fn sourceRow(y: i32, j: i32) -> i32 {
  return sourceIndex(step.y, min(y + j - step.y.before, step.bandEnd - 1 + step.y.after));
}

fn innerQuad(row: i32, quad: i32) -> vec4f {
  if (HAS_ZERO_BORDER) {
    return select(premultiply(readQuad(max(row, step.windowStart), quad)), vec4f(), row < 0);
  }
  return premultiply(readQuad(row, quad));
}

// filterColumns for one quad that reaches outside the row.
fn filterOuterQuad(y: i32, quad: i32) -> vec4f {
  let first = 4 * quad;
  let sources = vec4(sourceSample(first), sourceSample(first + 1), sourceSample(first + 2), sourceSample(first + 3));
  let at = max(sources, vec4(0));
  var sum = vec4f();
  for (var j = 0u; j < TAPS_Y; j++) {
    let source = sourceRow(y, i32(j));
    let row = max(source, step.windowStart);
    let values = vec4(readSample(row, at.x), readSample(row, at.y), readSample(row, at.z), readSample(row, at.w));
    sum += tapY(j) * select(premultiply(values), vec4f(), (sources | vec4(source)) < vec4(0));
  }
  return sum;
}

fn writeResult(y: i32, quad: i32, sums: vec4f) {
  if (y < step.bandEnd && quad < quadsPerRow()) {
    writeQuad(y, quad, finish(sums));
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(
  @builtin(local_invocation_index) rank: u32,
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
) {
  let number = u32(workgroupNumber(group, groups));
  let tilesPerRow = (u32(quadsPerRow()) + RESULT_QUADS - 1u) / RESULT_QUADS;
  let top = step.bandStart + i32(number / tilesPerRow * TILE_ROWS);
  let left = i32(number % tilesPerRow * RESULT_QUADS) - i32(MARGIN_QUADS);
  if (top >= step.bandEnd) {
    return;
  }

  // Along y. The tile's columns from innerStart up to innerEnd lie wholly within the row.
  let innerStart = u32(max(-left, 0));
  let innerEnd = min(u32(rowLength() / 4 - left), TILE_QUADS);
  let column = rank % TILE_QUADS;
  if (column >= innerStart && column < innerEnd) {
    let row = select(rank / TILE_QUADS * ROWS_PER_INVOCATION, 0u, ROWS_PER_INVOCATION == TILE_ROWS);
    filterColumns(top + i32(row), left + i32(column), row * TILE_QUADS + column);
  }

  // The others, as far as the taps reach, are shared among all invocations. Most tiles have none.
  let reachEnd = min(u32((rowLength() + step.x.after * i32(CHANNELS) + 3) / 4 - left), TILE_QUADS);
  for (var item = rank; item < (innerStart + reachEnd - innerEnd) * TILE_ROWS; item += WORKGROUP_SIZE) {
    let row = item % TILE_ROWS;
    let outer = item / TILE_ROWS;
    let column = select(outer - innerStart + innerEnd, outer, outer < innerStart);
    tile[row * TILE_QUADS + column] = filterOuterQuad(top + i32(row), left + i32(column));
  }
  workgroupBarrier();

  // Along x, a run of neighbouring quads at a time, which share most of their loads.
  for (var item = rank; item < TILE_ROWS * RUNS_PER_ROW; item += WORKGROUP_SIZE) {
    let row = item / RUNS_PER_ROW;
    let column = item % RUNS_PER_ROW * QUADS_PER_RUN;
    filterRow(top + i32(row), left + i32(MARGIN_QUADS + column), row * TILE_QUADS + column);
  }
}
