// The edges between different segments. Branches on them would go either way at random, so masks stand in.
import { parentAt } from './merge';

@unmanaged
class Edge {
  /** An integer in the order of the weights. */
  weight: i64;
  a: u32;
  b: u32;
  id: u32;
}

const EDGE_BYTES: usize = 20;
const CACHE_BITS: u32 = 14;

function edgeAt(list: usize, index: u32): Edge {
  return changetype<Edge>(list + <usize>index * EDGE_BYTES);
}

export function put(list: usize, index: u32, a: u32, b: u32, weight: i64, id: u32): void {
  const edge = edgeAt(list, index);
  edge.weight = weight;
  edge.a = a;
  edge.b = b;
  edge.id = id;
}

/**
 * Of parallel edges only the best matters. This merges those from `start` on with the earlier ones that `cache` still
 * names, and gives the new length. The cache may hold anything, since what it names is checked.
 */
export function dropParallel(list: usize, start: u32, end: u32, cache: usize): u32 {
  let length = start;
  for (let i = start; i < end; i++) {
    const edge = edgeAt(list, i);
    const a = min(edge.a, edge.b);
    const b = max(edge.a, edge.b);
    const weight = edge.weight;
    const id = edge.id;
    const slot = cache + ((((a * 0x9e3779b1 + b) * 0x85ebca6b) >> (32 - CACHE_BITS)) << 2);
    const twin = edgeAt(list, load<u32>(slot));
    if (load<u32>(slot) >= length || twin.a !== a || twin.b !== b) {
      store<u32>(slot, length);
      inline.always(put(list, length, a, b, weight, id));
      length++;
    } else if (weight - <i64>(id < twin.id) < twin.weight) {
      twin.weight = weight;
      twin.id = id;
    }
  }
  return length;
}

/** Lists `count` of a graph's edges, which are numbered from `first`, but for loops. Gives their number. */
export function listGraph(list: usize, first: u32, count: u32, from: usize, to: usize, weights: usize): u32 {
  let length: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const a = load<u32>(from + (i << 2));
    const b = load<u32>(to + (i << 2));
    // Adding 0 turns −0 into 0. A negative number's other bits count down.
    const bits = reinterpret<i64>(load<f64>(weights + (i << 3)) + 0);
    inline.always(put(list, length, a, b, bits ^ ((bits >> 63) >>> 1), first + i));
    length += <u32>(a !== b);
  }
  return length;
}

/** Renumbers the ends, in place, and drops what is now inside a segment. Gives the new length. */
export function contract(list: usize, length: u32, parents: usize): u32 {
  let kept: u32 = 0;
  for (let i: u32 = 0; i < length; i++) {
    const edge = edgeAt(list, i);
    const a = parentAt(parents + (edge.a << 2));
    const b = parentAt(parents + (edge.b << 2));
    const weight = edge.weight;
    const id = edge.id;
    inline.always(put(list, kept, a, b, weight, id));
    kept += <u32>(a !== b);
  }
  return kept;
}

/** A choice is the neighbour in the high word and the edge in the low, so the least one breaks ties. */
function offer(lightest: usize, choices: usize, segment: u32, weight: i64, choice: u64): void {
  const best = load<i64>(lightest + (segment << 3));
  const chosen = load<u64>(choices + (segment << 3));
  // The less choice takes 1 off its weight, and so wins a tie.
  const wins = -(<i64>(weight - <i64>(choice < chosen) < best));
  store<i64>(lightest + (segment << 3), best ^ ((best ^ weight) & wins));
  store<u64>(choices + (segment << 3), chosen ^ ((chosen ^ choice) & wins));
}

/** Before `choose`, for `lightest`, and before `choosePacked`, for `choices`. */
export function fillHeaviest(words: usize, start: u32, end: u32): void {
  for (let segment = start; segment < end; segment++) store<i64>(words + (segment << 3), i64.MAX_VALUE);
}

/** Before `choose`. A segment with no edge is left with this choice. */
export function fillNoChoice(choices: usize, start: u32, end: u32): void {
  memory.fill(choices + (start << 3), 0xff, (end - start) << 3);
}

export function choose(list: usize, length: u32, lightest: usize, choices: usize): void {
  for (let i: u32 = 0; i < length; i++) {
    const edge = edgeAt(list, i);
    const a = edge.a;
    const b = edge.b;
    const weight = edge.weight;
    const id = <u64>edge.id;
    inline.always(offer(lightest, choices, a, weight, ((<u64>b) << 32) | id));
    inline.always(offer(lightest, choices, b, weight, ((<u64>a) << 32) | id));
  }
}

function lower(at: usize, key: i64): void {
  const excess = key - load<i64>(at);
  store<i64>(at, load<i64>(at) + (excess & (excess >> 63)));
}

/** As `choose`, in half the time, where a weight, a neighbour and an edge fit 63 bits and each segment has an edge. */
export function choosePacked(
  list: usize,
  length: u32,
  choices: usize,
  neighbourBits: u32,
  edgeBits: u32,
): void {
  const weightShift = neighbourBits + edgeBits;
  for (let i: u32 = 0; i < length; i++) {
    const edge = edgeAt(list, i);
    const a = edge.a;
    const b = edge.b;
    const key = (edge.weight << weightShift) | edge.id;
    inline.always(lower(choices + (a << 3), key | ((<u64>b) << edgeBits)));
    inline.always(lower(choices + (b << 3), key | ((<u64>a) << edgeBits)));
  }
}

/** Turns what `choosePacked` left into choices. */
export function unpack(choices: usize, start: u32, end: u32, neighbourBits: u32, edgeBits: u32): void {
  for (let at = choices + (start << 3); at < choices + (end << 3); at += 8) {
    const key = load<u64>(at);
    store<u32>(at, <u32>(key & (((<u64>1) << edgeBits) - 1)));
    store<u32>(at, <u32>((key >> edgeBits) & (((<u64>1) << neighbourBits) - 1)), 4);
  }
}
