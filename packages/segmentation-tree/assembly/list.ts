// The edges between different segments. Of parallel ones only the best matters, and a cache finds most of them.

@unmanaged
class Edge {
  /** The smaller segment in the high word, the larger in the low. */
  ends: u64;
  weight: f64;
  id: u32;
}

const EDGE_BYTES: usize = 20;
const CACHE_BITS: u64 = 14;
/** 2^64 over the golden ratio, a multiplier that spreads neighbouring keys. */
const GOLDEN: u64 = ((<u64>0x9e3779b9) << 32) | <u64>0x7f4a7c15;

function edgeAt(list: usize, index: u32): Edge {
  return changetype<Edge>(list + <usize>index * EDGE_BYTES);
}

/** Gives the list's new length. `cache` may hold anything, since the edge that it names is checked. */
export function append(list: usize, length: u32, cache: usize, a: u32, b: u32, weight: f64, id: u32): u32 {
  const ends = ((<u64>min(a, b)) << 32) | max(a, b);
  const slot = cache + ((<usize>((ends * GOLDEN) >> (64 - CACHE_BITS))) << 2);
  const fresh = edgeAt(list, length);
  fresh.ends = ends;
  fresh.weight = weight;
  fresh.id = id;
  // With no branch, which would go either way at random: an edge that has no twin is compared with itself.
  const cached = min(load<u32>(slot), length);
  const index = select(cached, length, edgeAt(list, cached).ends === ends);
  store<u32>(slot, index);
  const twin = edgeAt(list, index);
  const wins = <i32>(weight < twin.weight) | (<i32>(weight === twin.weight) & <i32>(id < twin.id));
  const loser = changetype<Edge>(select(changetype<usize>(twin), changetype<usize>(fresh), wins));
  loser.weight = weight;
  loser.id = id;
  return length + <u32>(index === length);
}

/** Appends `count` of a graph's edges, which are numbered from `first`. */
export function listGraph(
  list: usize,
  length: u32,
  cache: usize,
  first: u32,
  count: u32,
  from: usize,
  to: usize,
  weights: usize,
): u32 {
  for (let i: u32 = 0; i < count; i++) {
    const a = load<u32>(from + (i << 2));
    const b = load<u32>(to + (i << 2));
    if (a !== b)
      length = inline.always(append(list, length, cache, a, b, load<f64>(weights + (i << 3)), first + i));
  }
  return length;
}

/** Renumbers the ends, in place, and drops what is now inside a segment. */
export function contract(list: usize, length: u32, cache: usize, parents: usize): u32 {
  let kept: u32 = 0;
  for (let i: u32 = 0; i < length; i++) {
    const edge = edgeAt(list, i);
    const a = load<u32>(parents + ((<u32>(edge.ends >> 32)) << 2));
    const b = load<u32>(parents + ((<u32>edge.ends) << 2));
    const weight = edge.weight;
    const id = edge.id;
    if (a !== b) kept = inline.always(append(list, kept, cache, a, b, weight, id));
  }
  return kept;
}

/** A choice is the neighbour in the high word and the edge in the low, so the least one breaks ties. */
function offer(lightest: usize, choices: usize, segment: u32, weight: f64, choice: u64): void {
  const best = load<f64>(lightest + (segment << 3));
  const chosen = load<u64>(choices + (segment << 3));
  const wins = <i32>(weight < best) | (<i32>(weight === best) & <i32>(choice < chosen));
  store<u64>(lightest + (segment << 3), select(reinterpret<u64>(weight), reinterpret<u64>(best), wins));
  store<u64>(choices + (segment << 3), select(choice, chosen, wins));
}

/** A segment with no edge is left with a choice of all ones. */
export function choose(list: usize, length: u32, count: u32, lightest: usize, choices: usize): void {
  for (let segment: u32 = 0; segment < count; segment++) store<f64>(lightest + (segment << 3), Infinity);
  memory.fill(choices, 0xff, count << 3);
  for (let i: u32 = 0; i < length; i++) {
    const edge = edgeAt(list, i);
    const ends = edge.ends;
    const weight = edge.weight;
    const id = <u64>edge.id;
    inline.always(offer(lightest, choices, <u32>(ends >> 32), weight, (ends << 32) | id));
    inline.always(offer(lightest, choices, <u32>ends, weight, ((ends >> 32) << 32) | id));
  }
}
