// Shares one chunk of the input among all invocations, and calls visit(a, b, index) for each element.
// An invocation sees its elements in ascending order. `b` is the second input's element, if IS_PAIRED.
// Imports parameters.
// Needs IS_PAIRED, IS_WIDE, visit, WALKS_TILES, WORKGROUP_SIZE.

// Each input is bound twice: as quads for 16-byte loads, and as words for a tail that fills no quad.
@group(0) @binding(1) var<storage> quads: array<vec4u>;
@group(0) @binding(2) var<storage> words: array<u32>;
@group(0) @binding(3) var<storage> pairedQuads: array<vec4u>;
@group(0) @binding(4) var<storage> pairedWords: array<u32>;

const ELEMENT_WORDS = select(1u, 2u, IS_WIDE);
const QUAD_ELEMENTS = 4u / ELEMENT_WORDS;
// A workgroup takes a tile at a time, with four loads in flight in each invocation. They are written out:
// as a loop they run three times slower whenever the driver declines to unroll it.
const TILE_QUADS = 4u * WORKGROUP_SIZE;

struct Quads {
  a: vec4u,
  b: vec4u,
  firstIndex: u32,
}

fn loadQuads(quad: u32) -> Quads {
  var loaded = Quads(quads[quad], vec4u(), parameters.firstIndex + quad * QUAD_ELEMENTS);
  if (IS_PAIRED) {
    loaded.b = pairedQuads[quad];
  }
  return loaded;
}

fn visitQuads(loaded: Quads) {
  if (IS_WIDE) {
    visit(loaded.a.xy, loaded.b.xy, loaded.firstIndex);
    visit(loaded.a.zw, loaded.b.zw, loaded.firstIndex + 1u);
  } else {
    visit(vec2u(loaded.a.x, 0u), vec2u(loaded.b.x, 0u), loaded.firstIndex);
    visit(vec2u(loaded.a.y, 0u), vec2u(loaded.b.y, 0u), loaded.firstIndex + 1u);
    visit(vec2u(loaded.a.z, 0u), vec2u(loaded.b.z, 0u), loaded.firstIndex + 2u);
    visit(vec2u(loaded.a.w, 0u), vec2u(loaded.b.w, 0u), loaded.firstIndex + 3u);
  }
}

struct Share {
  group: u32,
  groupCount: u32,
  rank: u32,
}

fn walk(share: Share) {
  let quadCount = parameters.count / QUAD_ELEMENTS;
  let tileCount = select(0u, quadCount / TILE_QUADS, WALKS_TILES);
  if (WALKS_TILES) {
    for (var tile = share.group; tile < tileCount; tile += share.groupCount) {
      let quad = tile * TILE_QUADS + share.rank;
      let first = loadQuads(quad);
      let second = loadQuads(quad + WORKGROUP_SIZE);
      let third = loadQuads(quad + 2u * WORKGROUP_SIZE);
      let fourth = loadQuads(quad + 3u * WORKGROUP_SIZE);
      visitQuads(first);
      visitQuads(second);
      visitQuads(third);
      visitQuads(fourth);
    }
  }

  // The quads that fill no tile, then the elements that fill no quad.
  let invocation = share.group * WORKGROUP_SIZE + share.rank;
  let invocationCount = share.groupCount * WORKGROUP_SIZE;
  for (var quad = tileCount * TILE_QUADS + invocation; quad < quadCount; quad += invocationCount) {
    visitQuads(loadQuads(quad));
  }
  let index = quadCount * QUAD_ELEMENTS + invocation;
  if (index < parameters.count) {
    let word = index * ELEMENT_WORDS;
    var a = vec2u(words[word], 0u);
    var b = vec2u(pairedWords[word], 0u);
    if (IS_WIDE) {
      a.y = words[word + 1u];
      b.y = pairedWords[word + 1u];
    }
    visit(a, b, parameters.firstIndex + index);
  }
}
