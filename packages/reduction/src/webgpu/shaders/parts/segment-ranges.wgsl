// A workgroup takes its range a tile at a time, and builds a pyramid of totals over it. An invocation then takes a
// segment, and covers its part of the tile with a few nodes and the elements at either end.
// Imports quad, segments.
// Needs BLOCK_QUADS, combine, IDENTITY, reduceShare, ROUNDS, Stored, Value, visit, wordsOf, WORKGROUP_SIZE.

// The input is bound twice: for 16-byte loads, and for a tail that fills no quad.
@group(0) @binding(1) var<storage> values: array<Stored>;
@group(0) @binding(7) var<storage> quads: array<vec4u>;

const BLOCK = BLOCK_QUADS * QUAD;
// All wait while a few invocations cover their segments, so a tile has several rounds of blocks.
const BLOCKS = ROUNDS * WORKGROUP_SIZE;
const TILE = BLOCKS * BLOCK;
const RADIX = 4u;

// A total for each block, then one for each RADIX of those, and so on.
var<workgroup> pyramid: array<Value, BLOCKS * RADIX / (RADIX - 1u)>;

struct Share {
  start: u32,
  end: u32,
  isBlock: bool,
}

// This invocation's next block, which is loaded while the one before is in work.
var<private> block: array<vec4u, BLOCK_QUADS>;

fn loadBlock(rank: u32, tile: u32, end: u32) {
  let start = tile + rank * BLOCK;
  if (start + BLOCK <= end) {
    for (var quad = 0u; quad < BLOCK_QUADS; quad++) { // unrolled
      block[quad] = quads[start / QUAD + quad];
    }
  }
}

fn walk(share: Share) {
  if (share.isBlock) {
    for (var quad = 0u; quad < BLOCK_QUADS; quad++) { // unrolled
      visitQuad(block[quad], parameters.chunkStart + share.start + quad * QUAD, 0u, QUAD);
    }
    return;
  }
  let tail = parameters.chunkLength - parameters.chunkLength % QUAD;
  for (var first = share.start - share.start % QUAD; first < min(share.end, tail); first += QUAD) {
    visitQuad(quads[first / QUAD], parameters.chunkStart + first, share.start - first, share.end - share.start);
  }
  for (var index = max(share.start, tail); index < share.end; index++) {
    visit(wordsOf(values[index]), vec2u(), parameters.chunkStart + index);
  }
}

// A block that reaches past `end` is in no segment's cover, and nor are the nodes above it.
fn buildPyramid(rank: u32, tile: u32, end: u32) {
  workgroupBarrier();
  for (var turn = 0u; turn < ROUNDS; turn++) {
    let first = tile + turn * WORKGROUP_SIZE * BLOCK;
    let start = first + rank * BLOCK;
    var own = IDENTITY;
    if (start + BLOCK <= end) {
      own = reduceShare(Share(start, start + BLOCK, true));
    }
    loadBlock(rank, first + WORKGROUP_SIZE * BLOCK, end);
    pyramid[turn * WORKGROUP_SIZE + rank] = own;
  }
  var level = 0u;
  for (var width = BLOCKS; width > RADIX; width /= RADIX) {
    workgroupBarrier();
    for (var node = rank; node < width / RADIX; node += WORKGROUP_SIZE) {
      var total = pyramid[level + node * RADIX];
      for (var i = 1u; i < RADIX; i++) {
        total = combine(total, pyramid[level + node * RADIX + i]);
      }
      pyramid[level + width + node] = total;
    }
    level += width;
  }
  workgroupBarrier();
}

fn totalWithin(tile: u32, start: u32, end: u32) -> Value {
  var low = (start - tile + BLOCK - 1u) / BLOCK;
  var high = (end - tile) / BLOCK;
  var total = IDENTITY;
  var loose = select(vec4u(start, end, 0u, 0u), vec4u(start, tile + low * BLOCK, tile + high * BLOCK, end), low < high);
  for (; any(loose != vec4u()); loose = vec4u(loose.zw, 0u, 0u)) {
    total = combine(total, reduceShare(Share(loose.x, loose.y, false)));
  }

  // At each level, it takes the nodes at either end that fill none of the next. The top level has no next.
  var level = 0u;
  for (var width = BLOCKS; low < high; width /= RADIX) {
    let lowEnd = select(min(high, (low + RADIX - 1u) / RADIX * RADIX), high, width <= RADIX);
    let highStart = max(lowEnd, high / RADIX * RADIX);
    for (var i = 0u; i < RADIX; i++) {
      if (low + i < lowEnd) {
        total = combine(total, pyramid[level + low + i]);
      }
      if (highStart + i < high) {
        total = combine(total, pyramid[level + highStart + i]);
      }
    }
    level += width;
    low = lowEnd / RADIX;
    high = highStart / RADIX;
  }
  return total;
}

fn inChunk(offset: u32) -> u32 {
  return min(max(offset, parameters.chunkStart) - parameters.chunkStart, parameters.chunkLength);
}

// How many segments end before each of two places on the path. Both searches share their waits.
fn segmentsBefore(places: vec2u) -> vec2u {
  var low = vec2u();
  for (var length = parameters.segmentCount; length > 0u; length /= 2u) {
    let middle = low + length / 2u;
    let ends = vec2u(inChunk(offsets[middle.x + 1u]), inChunk(offsets[middle.y + 1u]));
    low = select(low, low + length - length / 2u, ends + middle < places);
  }
  return low;
}

fn boundsOf(segment: u32) -> vec2u {
  if (segment >= parameters.segmentCount) {
    return vec2(0xffffffffu);
  }
  let bounds = vec2u(offsets[segment], offsets[segment + 1u]);
  if (bounds.y < bounds.x + parameters.leastLength || bounds.y > parameters.count || bounds.x > parameters.count) {
    atomicMax(&fault, ~(parameters.firstSegment + segment + u32(bounds.x <= parameters.count)));
  }
  return bounds;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, @builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let path = parameters.chunkLength + parameters.segmentCount;
  let places = min(vec2u(group.x, group.x + 1u) * (path / groups.x + 1u), vec2(path));
  let segments = segmentsBefore(places);
  // These clamps matter only if the offsets are bad. Every segment is then still visited, and so checked.
  let start = min(places.x - min(segments.x, places.x), parameters.chunkLength);
  let end = clamp(places.y - min(segments.y, places.y), start, parameters.chunkLength);

  var segment = segments.x + rank;
  var bounds = boundsOf(segment);
  var total = IDENTITY;
  loadBlock(rank, start - start % BLOCK, end);
  for (var tile = start - start % BLOCK; tile <= end; tile += TILE) {
    buildPyramid(rank, tile, end);
    let within = vec2u(max(tile, start), min(tile + TILE, end));
    while (segment <= segments.y) {
      let part = clamp(vec2u(inChunk(bounds.x), inChunk(bounds.y)), within.xx, within.yy);
      if (part.x < part.y) {
        total = combine(total, totalWithin(tile, part.x, part.y));
      }
      if (segment == segments.y || (inChunk(bounds.y) > within.y && within.y < end)) {
        break;
      }
      if (segment == segments.x) {
        ranges[group.x].leading = total;
      } else {
        endSegment(segment, bounds.x, bounds.y, total);
      }
      segment += WORKGROUP_SIZE;
      bounds = boundsOf(segment);
      total = IDENTITY;
    }
  }
  if (segment == segments.y) {
    ranges[group.x].trailing = total;
    ranges[group.x].first = segments.x;
    ranges[group.x].unfinished = segments.y;
  }
}
